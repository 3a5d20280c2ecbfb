package io.reactivedata.internal.job;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The most time, rows and bytes between two checkpoints of a job, or in an epoch. No time, or 0 bytes, means the default. */
public record Cadence(@Nullable Duration interval, long rows, long bytes) {
    public static final Cadence DEFAULT = new Cadence(null, Long.MAX_VALUE, 0);

    private static final long DEFAULT_BYTES = 1L << 30;

    Duration intervalOr(Duration byDefault) {
        return interval == null ? byDefault : interval;
    }

    /** The default suits one machine, so it counts for each of a cluster's slots. */
    long bytesOn(int slots) {
        return bytes == 0 ? DEFAULT_BYTES * slots : bytes;
    }
}
