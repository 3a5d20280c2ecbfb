package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

/** Asks the brokers about a topic. Calls block, and fail with a {@link KafkaException}, also once it has been closed. */
final class TopicAdmin implements AutoCloseable {
    private final Topic topic;
    private final Admin admin;

    TopicAdmin(Topic topic) {
        this.topic = topic;
        this.admin = topic.cluster().newAdmin();
    }

    /** Returns what tells the topic from an earlier one of the same name. */
    String id() {
        return describe().topicId().toString();
    }

    /** Checks that the topic is still the one in which offsets were taken, and returns its partitions. */
    List<Integer> verify(String id) {
        TopicDescription now = describe();
        if (!now.topicId().toString().equals(id)) {
            throw topic.unreadable(
                    "the topic was deleted and made anew, so the offsets that were reached in it mean nothing."
                            + " To read the new one, start again, and discard the job's checkpoint if it has one");
        }
        return IntStream.range(0, now.partitions().size()).boxed().toList();
    }

    private TopicDescription describe() {
        return requireNonNull(await(admin.describeTopics(List.of(topic.name())).allTopicNames())
                .get(topic.name()));
    }

    Map<Integer, Long> earliest(Collection<Integer> partitions) {
        return list(partitions, OffsetSpec.earliest());
    }

    /** Returns where the committed messages end, which is before the first open transaction. */
    Map<Integer, Long> latest(Collection<Integer> partitions) {
        return list(partitions, OffsetSpec.latest());
    }

    /** Returns the offset of the first message at or after a time, or the end. */
    Map<Integer, Long> at(Collection<Integer> partitions, Instant time) {
        Map<Integer, Long> offsets = latest(partitions);
        // Timestamps are whole milliseconds, and negative ones have meanings of their own.
        long millis = Math.max(0, time.plusNanos(999_999).toEpochMilli());
        list(partitions, OffsetSpec.forTimestamp(millis)).forEach((partition, offset) -> {
            if (offset >= 0) {
                offsets.merge(partition, offset, Math::min);
            }
        });
        return offsets;
    }

    private Map<Integer, Long> list(Collection<Integer> partitions, OffsetSpec spec) {
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        partitions.forEach(partition -> asked.put(topic.partition(partition), spec));
        Map<Integer, Long> offsets = new TreeMap<>();
        await(admin.listOffsets(asked, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                        .all())
                .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
        return offsets;
    }

    private static <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException known ? known : new KafkaException(e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
