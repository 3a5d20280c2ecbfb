package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How a checkpoint spells a place in a topic: the topic's id, and for each partition the next offset. A count of messages
 * stands beside each offset. It means something only within an epoch, where it shows if compaction has taken from a replay.
 */
final class Position {
    private static final String TOPIC_ID = "topicId";
    private static final String OFFSET = "offset.";
    private static final String COUNT = "count.";

    private Position() {}

    static Map<String, String> of(String topicId, Map<Integer, Long> offsets) {
        Map<String, String> position = new HashMap<>(Map.of(TOPIC_ID, topicId));
        offsets.forEach((partition, offset) -> position.put(OFFSET + partition, offset.toString()));
        return position;
    }

    static Map<String, String> of(String topicId, int partition, long offset, long count) {
        return Map.of(
                TOPIC_ID, topicId, OFFSET + partition, Long.toString(offset), COUNT + partition, Long.toString(count));
    }

    static Optional<String> topicId(Map<String, String> position) {
        return Optional.ofNullable(position.get(TOPIC_ID));
    }

    static Map<Integer, Long> offsets(Map<String, String> position) {
        Map<Integer, Long> offsets = new TreeMap<>();
        position.forEach((key, value) -> {
            if (key.startsWith(OFFSET)) {
                offsets.put(Integer.valueOf(key.substring(OFFSET.length())), Long.valueOf(value));
            }
        });
        return offsets;
    }

    static long count(Map<String, String> position, int partition) {
        return Long.parseLong(requireNonNull(position.get(COUNT + partition)));
    }
}
