package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import reactor.core.publisher.Flux;

/** Fetches ranges of different partitions, with a consumer of its own. Closing it from another thread ends a fetch. */
final class RangeReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(500);

    private final Topic topic;
    private final String topicId;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final TopicAdmin admin;
    private final Map<TopicPartition, Range> unread = new HashMap<>();

    RangeReader(Topic topic, String topicId, List<Range> ranges) {
        this.topic = topic;
        this.topicId = topicId;
        consumer = topic.cluster().newConsumer(null);
        admin = new TopicAdmin(topic);
        ranges.forEach(range -> unread.put(topic.partition(range.partition()), range));
        consumer.assign(List.copyOf(unread.keySet()));
        unread.forEach((partition, range) -> consumer.seek(partition, range.from()));
    }

    /** Emits the ranges as they are requested, on a thread that may block. */
    static Flux<Batch> batches(Topic topic, String topicId, List<Range> ranges) {
        return Flux.using(() -> new RangeReader(topic, topicId, ranges), reader -> {
                    Queue<Batch> fetched = new ArrayDeque<>();
                    return Flux.<Batch>generate(sink -> {
                        if (!fetched.isEmpty() || fetched.addAll(OffWorker.call(reader::next))) {
                            sink.next(fetched.remove());
                        } else {
                            sink.complete();
                        }
                    });
                })
                .onErrorMap(KafkaException.class, topic::readFailure);
    }

    /** Waits for more of the ranges, and returns nothing once all has been read. */
    synchronized List<Batch> next() {
        List<Batch> batches = new ArrayList<>();
        long deadline = System.nanoTime() + topic.cluster().patience().toNanos();
        while (batches.isEmpty() && !unread.isEmpty()) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("nothing came of " + unread.values());
            }
            ConsumerRecords<byte[], byte[]> polled = poll();
            polled.nextOffsets().forEach((partition, next) -> {
                Range rest = requireNonNull(unread.remove(partition));
                batches.addAll(Batch.cut(rest.first(next.offset() - rest.from()), polled.records(partition)));
                if (next.offset() < rest.to()) {
                    unread.put(partition, new Range(rest.partition(), next.offset(), rest.to()));
                } else {
                    consumer.pause(List.of(partition));
                }
            });
        }
        return batches;
    }

    private ConsumerRecords<byte[], byte[]> poll() {
        try {
            return consumer.poll(POLL);
        } finally {
            // A consumer goes by the topic's name. If that is now another topic, this says more than the poll's own
            // failure.
            admin.verify(topicId);
        }
    }

    @Override
    public void close() {
        consumer.wakeup();
        admin.close();
        synchronized (this) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
