package io.reactivedata.kafka;

import java.io.Serializable;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in each partition of a topic, where a read starts or before which it ends. It is looked up for each run. */
public final class Offsets implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Offsets EARLIEST = new Offsets("earliest", null, Map.of());
    private static final Offsets LATEST = new Offsets("latest", null, Map.of());

    private final String text;
    private final @Nullable Instant time;
    private final Map<Integer, Long> given;

    private Offsets(String text, @Nullable Instant time, Map<Integer, Long> given) {
        this.text = text;
        this.time = time;
        this.given = given;
    }

    /** The oldest messages that the topic still has. */
    public static Offsets earliest() {
        return EARLIEST;
    }

    /** The end of what has been committed to the topic. */
    public static Offsets latest() {
        return LATEST;
    }

    /** In each partition the first message with this timestamp or a later one, or else the end. */
    public static Offsets at(Instant time) {
        return new Offsets(time.toString(), time, Map.of());
    }

    /** An offset by partition. A start is the earliest in the other partitions, and an end leaves them out. */
    public static Offsets of(Map<Integer, Long> offsets) {
        Map<Integer, Long> sorted = new TreeMap<>(offsets);
        if (sorted.isEmpty() || sorted.entrySet().stream().anyMatch(at -> at.getKey() < 0 || at.getValue() < 0)) {
            throw new IllegalArgumentException(
                    "Cannot use the offsets " + sorted + ": give at least one, and no negative numbers");
        }
        return new Offsets(
                sorted.entrySet().stream()
                        .map(at -> at.getKey() + "=" + at.getValue())
                        .collect(Collectors.joining(",")),
                null,
                sorted);
    }

    /** Reads what {@link #toString} gives, which lineage stores. */
    static Offsets parse(String text) {
        if (text.equals(EARLIEST.text) || text.equals(LATEST.text)) {
            return text.equals(EARLIEST.text) ? EARLIEST : LATEST;
        } else if (text.matches("\\d+=\\d+(,\\d+=\\d+)*+")) {
            return of(Stream.of(text.split(",", -1))
                    .map(pair -> pair.split("=", -1))
                    .collect(Collectors.toMap(pair -> Integer.valueOf(pair[0]), pair -> Long.valueOf(pair[1]))));
        }
        try {
            return at(Instant.parse(text));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "Cannot use the offsets '" + text + "': give earliest, latest, an instant, or such as 0=15,1=20",
                    e);
        }
    }

    /** Returns an offset for each of the partitions. */
    Map<Integer, Long> asStart(Topic topic, TopicAdmin admin, List<Integer> partitions) {
        Map<Integer, Long> starts = given.isEmpty() ? new TreeMap<>() : admin.earliest(partitions);
        starts.putAll(asEnd(topic, admin, partitions));
        return starts;
    }

    /** Returns an offset for each of the partitions that it is about. */
    Map<Integer, Long> asEnd(Topic topic, TopicAdmin admin, List<Integer> partitions) {
        if (time != null) {
            return admin.at(partitions, time);
        } else if (equals(EARLIEST)) {
            return admin.earliest(partitions);
        }
        Map<Integer, Long> ends = admin.latest(partitions);
        given.forEach((partition, offset) -> {
            Long end = ends.get(partition);
            if (end == null) {
                throw topic.unreadable("it has no partition " + partition);
            } else if (offset > end) {
                throw topic.unreadable("partition " + partition + " ends at offset " + end + ", before " + offset);
            }
        });
        return given.isEmpty() ? ends : given;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Offsets offsets && text.equals(offsets.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
