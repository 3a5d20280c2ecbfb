package io.reactivedata.kafka;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The offsets of one partition from {@code from} up to, and without, {@code to}. Some may hold no message. */
record Range(int partition, long from, long to) implements Serializable {
    /** Returns the ranges that are not empty, in the order of their partitions. */
    static List<Range> between(Map<Integer, Long> starts, Map<Integer, Long> ends) {
        return new TreeMap<>(ends)
                .entrySet().stream()
                        .map(end -> new Range(
                                end.getKey(), starts.getOrDefault(end.getKey(), end.getValue()), end.getValue()))
                        .filter(range -> range.size() > 0)
                        .toList();
    }

    long size() {
        return to - from;
    }

    Range first(long offsets) {
        return new Range(partition, from, Math.min(to, from + offsets));
    }

    Range last(long offsets) {
        return new Range(partition, Math.max(from, to - offsets), to);
    }

    Stream<Range> cut(long offsets) {
        return LongStream.iterate(from, start -> start < to, start -> start + offsets)
                .mapToObj(start -> new Range(partition, start, to).first(offsets));
    }
}
