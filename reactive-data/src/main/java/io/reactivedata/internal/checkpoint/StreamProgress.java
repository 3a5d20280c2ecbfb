package io.reactivedata.internal.checkpoint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How far an unbounded job has come: what all its sinks have committed, and perhaps an epoch that only some have. */
public final class StreamProgress {
    private final Map<Integer, Map<String, String>> positions = new HashMap<>();
    private List<byte[]> states = List.of();
    private long nextEpoch;
    private @Nullable Advance pending;

    /** Notes an epoch whose commits are about to begin. */
    synchronized void stage(Advance epoch) {
        pending = epoch;
    }

    /** Notes that the pending epoch has been committed, if there is one, and that the stream has moved on from there. */
    synchronized void settle(Advance further) {
        if (pending != null) {
            apply(pending);
            pending = null;
        }
        apply(further);
    }

    private void apply(Advance advance) {
        advance.spans().forEach((place, span) -> {
            Map<String, String> position = positions.computeIfAbsent(place, unused -> new HashMap<>());
            span.to().forEach((key, value) -> position.compute(key, (same, old) -> value.isEmpty() ? null : value));
        });
        states = advance.states().isEmpty() ? states : advance.states();
        nextEpoch = advance.nextEpoch();
    }

    /** Returns all that is committed, as one advance from nothing. */
    public synchronized Advance committed() {
        Map<Integer, Advance.Span> spans = new HashMap<>();
        positions.forEach((place, position) -> spans.put(place, new Advance.Span(Map.of(), Map.copyOf(position))));
        return new Advance(nextEpoch, spans, states);
    }

    public synchronized Optional<Advance> pending() {
        return Optional.ofNullable(pending);
    }

    public synchronized boolean hasCommitted() {
        return nextEpoch > 0;
    }
}
