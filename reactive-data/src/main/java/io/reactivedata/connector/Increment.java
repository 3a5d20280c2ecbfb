package io.reactivedata.connector;

import java.util.List;
import java.util.Map;

/**
 * What a {@link StreamTable} has newly found. No epoch ends inside one, so it should be a few megabytes at most.
 *
 * @param tasks read its rows, on the workers and several at once. They are never serialized, so they may hold raw data.
 *     There are none if only the position moves.
 * @param from the parts of the position at which it starts, as far as a replay needs them
 * @param to the parts of the position that it changes. An empty text removes its key.
 * @param lane which of the stream's sequences it belongs to, such as a partition. Windows wait for the slowest.
 */
public record Increment(List<ReadTask> tasks, Map<String, String> from, Map<String, String> to, int lane) {
    public Increment {
        tasks = List.copyOf(tasks);
        from = Map.copyOf(from);
        to = Map.copyOf(to);
    }

    /** Moves the position without any rows. */
    public static Increment skipTo(Map<String, String> to) {
        return new Increment(List.of(), Map.of(), to, 0);
    }
}
