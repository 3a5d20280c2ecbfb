package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads every partition, from the checkpoint's position. The brokers are told nothing. */
record AllPartitions(
        Topic topic, Offsets from, KafkaConsumer<?, ?> consumer, TopicAdmin admin, Map<Integer, Long> reached)
        implements Assignment {
    @Override
    public Map<Integer, Long> cover(List<Integer> partitions) {
        Map<Integer, Long> starts = new HashMap<>();
        if (reached.isEmpty()) {
            starts.putAll(from.asStart(topic, admin, partitions));
        } else {
            // All of a new partition is news. If retention has already taken some, the read must fail.
            partitions.stream()
                    .filter(partition -> !reached.containsKey(partition))
                    .forEach(partition -> starts.put(partition, 0L));
        }
        reached.putAll(starts);
        Set<TopicPartition> before = consumer.assignment();
        if (before.size() < reached.size()) {
            List<TopicPartition> all =
                    reached.keySet().stream().map(topic::partition).toList();
            consumer.assign(all);
            all.stream()
                    .filter(partition -> !before.contains(partition))
                    .forEach(partition -> consumer.seek(partition, requireNonNull(reached.get(partition.partition()))));
        }
        return starts;
    }
}
