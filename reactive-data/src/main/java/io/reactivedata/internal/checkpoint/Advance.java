package io.reactivedata.internal.checkpoint;

import java.util.List;
import java.util.Map;

/**
 * How a stream moves on, in one epoch or between two.
 *
 * @param nextEpoch the number of the first epoch after it
 * @param spans by the place of the read in the plan
 * @param states what the stateful operators hold after it, in the order of the plan. None if that has not changed.
 */
public record Advance(long nextEpoch, Map<Integer, Span> spans, List<byte[]> states) {
    /** The parts of one read's position that change, before and after. */
    public record Span(Map<String, String> from, Map<String, String> to) {
        public static final Span EMPTY = new Span(Map.of(), Map.of());
    }

    /** Changes nothing but the number of the next epoch. */
    public static Advance to(long nextEpoch) {
        return new Advance(nextEpoch, Map.of(), List.of());
    }

    public Span span(int place) {
        return spans.getOrDefault(place, Span.EMPTY);
    }
}
