package io.reactivedata;

import java.util.List;

/**
 * What the writes of a job have committed in one epoch.
 *
 * @param number counted from 0, over all runs of a job with a checkpoint
 * @param writes in the order in which the job was given them
 */
public record EpochSummary(long number, List<WriteSummary> writes) {
    public EpochSummary {
        writes = List.copyOf(writes);
    }
}
