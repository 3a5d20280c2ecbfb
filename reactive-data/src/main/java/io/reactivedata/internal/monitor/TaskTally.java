package io.reactivedata.internal.monitor;

import io.reactivedata.monitor.TaskStats;
import io.reactivedata.monitor.TaskStatus;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Operators;

/** Counts all the tasks of one operator, and corrects the estimate of a read. Its {@link TaskLog} guards it. */
final class TaskTally {
    record Totals(Map<TaskStatus, Long> byStatus, long retries, OptionalLong expectedRows) {}

    private final Map<TaskStatus, Long> counts = new EnumMap<>(TaskStatus.class);
    private long created;
    private long retries;
    private int planned;
    private @Nullable IntFunction<TaskSize> estimates;
    private boolean isRead;
    private long estimatedRows;
    private long correction;

    void expect(int tasks, IntFunction<TaskSize> sizes) {
        if (!isRead) {
            isRead = true;
            planned = tasks;
            estimates = sizes;
            for (int task = 0; task < tasks; task++) {
                estimatedRows =
                        Operators.addCap(estimatedRows, sizes.apply(task).rows());
            }
        }
    }

    /** Counts a task that waits, and returns its number. */
    long add() {
        counts.merge(TaskStatus.WAITING, 1L, Long::sum);
        return created++;
    }

    void move(TaskStatus from, TaskStatus to) {
        counts.merge(from, -1L, Long::sum);
        counts.merge(to, 1L, Long::sum);
    }

    void retried() {
        retries++;
    }

    void correct(long estimate, long measured) {
        correction += measured - estimate;
    }

    /** Lets go of the source's tasks. Those that were never started count as cancelled. */
    void end() {
        counts.merge(TaskStatus.CANCELLED, unstarted(), Long::sum);
        created += unstarted();
        estimates = null;
    }

    List<TaskStats> upcoming(OperatorMeter operator, int most) {
        List<TaskStats> next = new ArrayList<>();
        for (long task = created; estimates != null && task < planned && next.size() < most; task++) {
            next.add(new TaskMeter(operator, task, estimates.apply((int) task)).stats());
        }
        return next;
    }

    Totals totals(long rows) {
        Map<TaskStatus, Long> byStatus = new EnumMap<>(counts);
        byStatus.merge(TaskStatus.WAITING, unstarted(), Long::sum);
        byStatus.values().removeIf(count -> count == 0);
        return new Totals(byStatus, retries, expectedRows(rows));
    }

    private OptionalLong expectedRows(long rows) {
        if (isRead && counts.getOrDefault(TaskStatus.FINISHED, 0L) >= planned) {
            return OptionalLong.of(rows);
        }
        boolean unknown = estimatedRows == 0 || estimatedRows == Long.MAX_VALUE;
        return unknown ? OptionalLong.empty() : OptionalLong.of(Math.max(rows, estimatedRows + correction));
    }

    private long unstarted() {
        return Math.max(0, planned - created);
    }
}
