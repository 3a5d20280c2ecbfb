package io.reactivedata.monitor;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import reactor.core.publisher.Operators;

/**
 * One run at one moment. It holds only text and numbers.
 *
 * @param id its number within its engine, from 1
 * @param name the name that it was given, else {@code rows}, {@code blocks}, {@code bytes} or {@code job}
 * @param queued the part of the elapsed time in which it waited its turn for memory
 * @param failure the message of its error
 * @param peakMemory the most bytes of the budget that it has held at once
 * @param operators each after those that feed it
 * @param tasks a bounded choice, by operator and number: all under way, the next 10 of each read, the last 100 that
 *     failed or were attempted again, and the last 100 others. {@link OperatorStats#tasks} counts them all.
 */
public record RunStats(
        long id,
        String name,
        RunStatus status,
        Instant started,
        Duration elapsed,
        Duration queued,
        Optional<String> failure,
        long peakMemory,
        List<OperatorStats> operators,
        List<TaskStats> tasks,
        List<WriteStats> writes) {
    public RunStats {
        operators = List.copyOf(operators);
        tasks = List.copyOf(tasks);
        writes = List.copyOf(writes);
    }

    public long rowsRead() {
        return total(operator -> operator.isRead() ? operator.rows() : 0);
    }

    public long rowsWritten() {
        return writes.stream().mapToLong(WriteStats::rows).sum();
    }

    public long spilledBytes() {
        return total(OperatorStats::spilledBytes);
    }

    /** Returns the rows that the run will read in all, if every source has an estimate. */
    public OptionalLong expectedRows() {
        boolean known = !operators.isEmpty()
                && operators.stream()
                        .filter(OperatorStats::isRead)
                        .allMatch(read -> read.expectedRows().isPresent());
        return known ? OptionalLong.of(total(operator -> operator.expectedRows().orElse(0))) : OptionalLong.empty();
    }

    /** Returns the share of the expected rows that has been read, from 0 to 1. It is 1 for a finished run. */
    public OptionalDouble progress() {
        if (status == RunStatus.FINISHED) {
            return OptionalDouble.of(1);
        }
        long expected = expectedRows().orElse(0);
        return expected == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) rowsRead() / expected);
    }

    /** Returns a table of the operators for a terminal or a log, with the writes and the tasks that had trouble. */
    public String summary() {
        return Summary.of(this);
    }

    private long total(ToLongFunction<OperatorStats> figure) {
        return operators.stream().mapToLong(figure).reduce(0, Operators::addCap);
    }
}
