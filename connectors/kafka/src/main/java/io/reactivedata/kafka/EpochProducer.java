package io.reactivedata.kafka;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * The transactional producer of one write. Each transaction also commits the number of the next epoch, as the offset of a
 * consumer group that has the producer's id and no members. From that marker a later run learns what has been committed.
 */
final class EpochProducer implements Closeable {
    private record Connection(KafkaProducer<byte[], byte[]> producer, ConsumerGroupMetadata markerGroup) {}

    private final Topic topic;
    private final String id;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private final Callback noteFailure = (metadata, error) -> {
        if (error != null) {
            failure.compareAndSet(null, error);
        }
    };
    private volatile @Nullable Connection connection;
    private volatile long firstUncommitted;
    private volatile long epoch;

    EpochProducer(Topic topic, String id) {
        this.topic = topic;
        this.id = id;
    }

    /** Begins an epoch's transaction, unless it has been committed before. */
    boolean begin(long number) {
        if (connection == null) {
            connect();
        }
        if (number < firstUncommitted) {
            return false;
        }
        epoch = number;
        producer().beginTransaction();
        return true;
    }

    private void connect() {
        try (TopicAdmin admin = new TopicAdmin(topic)) {
            // A producer would create a missing topic, or wait for it.
            String unused = admin.id();
        }
        KafkaConsumer<byte[], byte[]> markers = topic.cluster().newConsumer(id);
        try {
            connection = new Connection(topic.cluster().newProducer(id), markers.groupMetadata());
            // This fences any earlier run and settles its transaction, so the marker is read only afterwards.
            producer().initTransactions();
            OffsetAndMetadata marker =
                    markers.committed(Set.of(topic.partition(0))).get(topic.partition(0));
            firstUncommitted = marker == null ? 0 : marker.offset();
        } finally {
            markers.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private KafkaProducer<byte[], byte[]> producer() {
        return requireNonNull(connection).producer();
    }

    /** Blocks while the producer's buffer is full. */
    void send(List<ProducerRecord<byte[], byte[]>> messages) {
        KafkaProducer<byte[], byte[]> producer = producer();
        for (ProducerRecord<byte[], byte[]> message : messages) {
            Future<?> unused = producer.send(message, noteFailure);
            requireNoFailure();
        }
    }

    void flush() {
        producer().flush();
        requireNoFailure();
    }

    private void requireNoFailure() {
        Exception first = failure.get();
        if (first != null) {
            throw new KafkaException(first);
        }
    }

    void sendMarker() {
        producer()
                .sendOffsetsToTransaction(
                        Map.of(topic.partition(0), new OffsetAndMetadata(epoch + 1)),
                        requireNonNull(connection).markerGroup());
    }

    void commit() {
        producer().commitTransaction();
        firstUncommitted = epoch + 1;
    }

    void abort() {
        producer().abortTransaction();
    }

    @Override
    public void close() {
        Connection open = connection;
        if (open != null) {
            open.producer().close(Duration.ZERO);
        }
    }
}
