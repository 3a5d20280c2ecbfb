package io.reactivedata.monitor;

import java.time.Duration;
import java.util.Optional;

/**
 * One task at one moment.
 *
 * @param operator the id of the operator that started it, which is the first of its stage
 * @param number its place among the tasks of that operator, from 0
 * @param attempt 1, and one more for each retry or rebuild
 * @param rows the rows that it reads or works on
 * @param bytes the size of those rows in memory
 * @param estimated whether the size is still the source's estimate
 * @param elapsed the time since it first ran, up to its end
 * @param site the user's line that added its operator
 * @param failure why it failed, or else why its last attempt was needed
 */
public record TaskStats(
        int operator,
        long number,
        TaskStatus status,
        int attempt,
        long rows,
        long bytes,
        boolean estimated,
        Duration elapsed,
        String site,
        Optional<String> failure) {}
