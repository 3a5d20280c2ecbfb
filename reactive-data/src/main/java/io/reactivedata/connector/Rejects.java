package io.reactivedata.connector;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import java.io.Serializable;

/**
 * Where bad rows go instead of failing the run, and how many are tolerated. They are written with the columns of
 * {@link #SCHEMA}, and are committed even if the run fails or is cancelled.
 */
public final class Rejects implements Serializable {
    private static final long serialVersionUID = 1;

    /** The file and line of a bad row, where they are known, its text, and why it was set aside. */
    public static final Schema SCHEMA = Schema.of("file", DataType.STRING)
            .and("line", DataType.LONG)
            .and("raw", DataType.STRING)
            .and("reason", DataType.STRING);

    private final Sink sink;
    private final long limit;

    private Rejects(Sink sink, long limit) {
        this.sink = sink;
        this.limit = limit;
    }

    /** Sends any number of bad rows to a sink. */
    public static Rejects to(Sink sink) {
        return new Rejects(requireNonNull(sink, "sink"), Long.MAX_VALUE);
    }

    /** Returns a copy that sets aside this many rows, and fails the run at the next. */
    public Rejects limit(long rows) {
        if (rows < 0) {
            throw new IllegalArgumentException("Cannot limit bad rows to " + rows);
        }
        return new Rejects(sink, rows);
    }

    public long limit() {
        return limit;
    }

    public Sink sink() {
        return sink;
    }

    @Override
    public String toString() {
        return limit == Long.MAX_VALUE ? "to " + sink : "up to " + limit + " to " + sink;
    }
}
