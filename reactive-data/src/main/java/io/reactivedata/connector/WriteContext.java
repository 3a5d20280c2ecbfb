package io.reactivedata.connector;

import io.reactivedata.block.Schema;
import java.util.List;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * The write that a transaction belongs to. The job, write and epoch together identify a commit, so that a sink can make
 * repeating it harmless.
 *
 * @param jobId the job's id, of letters, digits and hyphens
 * @param write the number of the write within the job
 * @param epoch the number of the epoch; a bounded run is the single epoch 0
 * @param schema the schema of the rows
 * @param inputs the tables that the rows are computed from, so that a sink can tell when it replaces its own input
 * @param workers the engine's workers, for a writer that gathers rows itself and then encodes them in parallel
 */
public record WriteContext(String jobId, int write, long epoch, Schema schema, List<Table> inputs, Scheduler workers) {
    /** Describes a write that does all its work on the calling thread. */
    public WriteContext(String jobId, int write, long epoch, Schema schema, List<Table> inputs) {
        this(jobId, write, epoch, schema, inputs, Schedulers.immediate());
    }
}
