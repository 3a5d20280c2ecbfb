package io.reactivedata.internal.monitor;

/** The rows of a task, and how they come to be known. */
public record TaskSize(long rows, long bytes, Kind kind) {
    /** The size of a task that is measured by what it puts out. */
    public static final TaskSize OF_OUTPUT = new TaskSize(0, 0, Kind.OUTPUT);

    enum Kind {
        GIVEN,
        ESTIMATED,
        OUTPUT
    }

    public static TaskSize of(long rows, long bytes) {
        return new TaskSize(rows, bytes, Kind.GIVEN);
    }

    /** Returns the size of a read, which gives way to what the task {@link TaskMeter#read reports}. */
    public static TaskSize about(long rows, long bytes) {
        return new TaskSize(rows, bytes, Kind.ESTIMATED);
    }
}
