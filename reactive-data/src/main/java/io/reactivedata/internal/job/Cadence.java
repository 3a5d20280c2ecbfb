package io.reactivedata.internal.job;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The most time, rows and bytes between two checkpoints of a job, or in an epoch. Without a time the default holds. */
public record Cadence(@Nullable Duration interval, long rows, long bytes) {
    public static final Cadence DEFAULT = new Cadence(null, Long.MAX_VALUE, 1L << 30);

    Duration intervalOr(Duration byDefault) {
        return interval == null ? byDefault : interval;
    }
}
