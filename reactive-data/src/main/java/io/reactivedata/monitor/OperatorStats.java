package io.reactivedata.monitor;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * One operator of the optimized plan at one moment.
 *
 * @param id its place in {@link RunStats#operators}
 * @param description its text in a plan, such as {@code filter(km > 3)}
 * @param site the user's line that added it, such as {@code filter at Trips.java:12}
 * @param inputs the ids of the operators whose rows it takes, all lower than its own; none for a read
 * @param stage the id of the first operator of its stage. Those of a stage run back to back in the same tasks.
 * @param rows the rows that it has put out, or that a write has taken
 * @param bytes the size of those rows in memory
 * @param expectedRows the rows of a read in all: estimates, which give way to counts as its tasks finish
 * @param time the time that threads have spent in it alone, added up over the threads
 * @param heldByDemand the time in which nothing asked its stage for a block
 * @param heldByMemory the time in which the memory budget kept its stage from starting a task or working ahead
 * @param memory the bytes of the budget that it holds; those of a stage are held by its first operator
 * @param spilledBytes the bytes that it has written to spill files
 * @param tasks how many of the tasks that it starts have each status
 * @param retries the attempts of those tasks beyond the first
 */
public record OperatorStats(
        int id,
        String description,
        String site,
        List<Integer> inputs,
        int stage,
        long rows,
        long bytes,
        OptionalLong expectedRows,
        Duration time,
        Duration heldByDemand,
        Duration heldByMemory,
        long memory,
        long peakMemory,
        long spilledBytes,
        Map<TaskStatus, Long> tasks,
        long retries) {
    private static final Pattern ARGUMENTS = Pattern.compile("\\(| on ");

    public OperatorStats {
        inputs = List.copyOf(inputs);
        tasks = Map.copyOf(tasks);
    }

    /** Returns the description without its arguments, such as {@code filter}. */
    public String name() {
        return ARGUMENTS.split(description, 2)[0];
    }

    public boolean isRead() {
        return inputs.isEmpty();
    }

    public long tasks(TaskStatus status) {
        return tasks.getOrDefault(status, 0L);
    }
}
