package io.reactivedata.kafka;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Takes the values from which a schema is inferred: the oldest and the newest, since their shape may have changed. */
final class Sample {
    private static final int MOST_PARTITIONS = 10;
    private static final int OFFSETS_AT_EACH_END = 500;
    private static final long BYTES_AT_EACH_END = 8 << 20;

    private Sample() {}

    static List<byte[]> of(Topic topic, String topicId, List<Range> ranges) {
        List<Range> some = ranges.stream().limit(MOST_PARTITIONS).toList();
        List<Range> oldest =
                some.stream().map(range -> range.first(OFFSETS_AT_EACH_END)).toList();
        List<Range> newest = some.stream()
                .filter(range -> range.size() > OFFSETS_AT_EACH_END)
                .map(range -> range.last(OFFSETS_AT_EACH_END))
                .toList();
        return Stream.of(oldest, newest)
                .filter(end -> !end.isEmpty())
                .flatMap(end -> read(topic, topicId, end).stream())
                // The order of the columns must not depend on which partition answers first.
                .sorted(Comparator.comparingInt(batch -> batch.range().partition()))
                .flatMap(batch -> batch.messages().stream())
                .map(ConsumerRecord::value)
                .filter(value -> value != null)
                .toList();
    }

    private static List<Batch> read(Topic topic, String topicId, List<Range> ranges) {
        List<Batch> all = new ArrayList<>();
        try (RangeReader reader = new RangeReader(topic, topicId, ranges)) {
            boolean more = true;
            while (more && all.stream().mapToLong(Batch::bytes).sum() < BYTES_AT_EACH_END) {
                more = all.addAll(reader.next());
            }
        }
        return all;
    }
}
