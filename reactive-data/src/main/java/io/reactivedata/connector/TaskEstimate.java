package io.reactivedata.connector;

import java.io.Serializable;

/**
 * The size of a read task, as far as it is known beforehand.
 *
 * @param rows the number of rows
 * @param exact whether the task returns exactly that many. A count is then answered without reading.
 * @param bytes the size of those rows in memory
 * @param readerBytes the memory that the task holds while it is open, besides the blocks that it has returned
 */
public record TaskEstimate(long rows, boolean exact, long bytes, long readerBytes) implements Serializable {
    public static TaskEstimate exactly(long rows, long bytes) {
        return new TaskEstimate(rows, true, bytes, 0);
    }

    public static TaskEstimate about(long rows, long bytes) {
        return new TaskEstimate(rows, false, bytes, 0);
    }

    public TaskEstimate withReaderBytes(long held) {
        return new TaskEstimate(rows, exact, bytes, held);
    }
}
