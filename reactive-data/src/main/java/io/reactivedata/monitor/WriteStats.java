package io.reactivedata.monitor;

import io.reactivedata.block.WriteResult;
import java.util.List;

/**
 * What one write has staged.
 *
 * @param operator the id of its operator
 * @param latestParts the last 100 parts at most, oldest first, without their details
 */
public record WriteStats(
        int operator, Outcome outcome, long parts, long rows, long bytes, List<WriteResult> latestParts) {
    /** What has become of the parts that were staged last. */
    public enum Outcome {
        OPEN,
        COMMITTED,
        ABORTED,
        /** The run ended early, and its checkpoint keeps the parts that it claims for the next. */
        SUSPENDED,
        /** The commit failed, and may or may not have taken effect. */
        UNKNOWN
    }

    public WriteStats {
        latestParts = List.copyOf(latestParts);
    }
}
