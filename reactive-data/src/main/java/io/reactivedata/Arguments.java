package io.reactivedata;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Checks of what users pass in. */
final class Arguments {
    private Arguments() {}

    static int positive(int value, String what) {
        return (int) positive((long) value, what);
    }

    static long positive(long value, String what) {
        if (value < 1) {
            throw new IllegalArgumentException("Cannot have " + value + " " + what + ": at least 1 is needed");
        }
        return value;
    }

    static long notNegative(long value, String what) {
        if (value < 0) {
            throw new IllegalArgumentException("Cannot have " + value + " " + what);
        }
        return value;
    }

    static Duration notNegative(Duration time, String what) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("Cannot have a negative time " + what + ": " + time);
        }
        return time;
    }

    static <T> List<T> atLeastOne(List<? extends T> items, String what) {
        if (items.isEmpty()) {
            throw new IllegalArgumentException("Cannot use an empty list: at least one " + what + " is needed");
        }
        return List.copyOf(items);
    }

    static <T> List<T> listOf(T first, T[] more) {
        return Stream.concat(Stream.of(first), Arrays.stream(more)).toList();
    }
}
