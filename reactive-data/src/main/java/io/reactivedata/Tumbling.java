package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.internal.plan.WindowSpec;
import java.time.Duration;

/**
 * Windows of event time that follow each other without gap or overlap, counted from 1970-01-01T00:00 UTC. Each method
 * returns a copy.
 */
public final class Tumbling {
    private final WindowSpec spec;

    private Tumbling(String column, Duration size, Duration lateness, Duration idleAfter) {
        this.spec = new WindowSpec(column, size, lateness, idleAfter);
    }

    /** Returns windows of one size over a column of instants or timestamps, which allow no lateness. */
    public static Tumbling of(String column, Duration size) {
        return new Tumbling(requireNonNull(column, "column"), size, Duration.ZERO, WindowSpec.DEFAULT_IDLE_AFTER);
    }

    /** Keeps a window of a stream open until the stream's event time has passed its end by this much. */
    public Tumbling allowLateness(Duration lateness) {
        return new Tumbling(spec.column(), spec.size(), lateness, spec.idleAfter());
    }

    /** Sets how long windows wait for a partition that sends nothing while others do. The default is a minute. */
    public Tumbling idleAfter(Duration silence) {
        return new Tumbling(spec.column(), spec.size(), spec.lateness(), silence);
    }

    WindowSpec spec() {
        return spec;
    }

    @Override
    public String toString() {
        return spec.toString();
    }
}
