package io.reactivedata.examples.streametl;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.DataException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Stands in for the application that sends events, with Kafka's own clients. */
record Events(String servers, String topic) {
    static final Schema SCHEMA = Schema.of("id", DataType.LONG)
            .and("time", DataType.instant(TickUnit.MILLIS))
            .and("page", DataType.STRING)
            .and("millis", DataType.INT);

    private static final int PARTITIONS = 4;
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final List<String> PAGES = List.of("home", "search", "item", "cart", "pay");

    void createTopic() throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(settings())) {
            admin.createTopics(List.of(new NewTopic(topic, Optional.of(PARTITIONS), Optional.empty())))
                    .all()
                    .get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    /** Sends those that the topic lacks. An id fixes its event's partition and offset, so none is sent twice. */
    void sendUpTo(long events) {
        long[] sent = endOffsets();
        AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(settings(), new StringSerializer(), new StringSerializer())) {
            for (long id = 0; id < events && failure.get() == null; id++) {
                int partition = (int) (id % PARTITIONS);
                if (id / PARTITIONS >= sent[partition]) {
                    Future<?> unused = producer.send(
                            new ProducerRecord<>(topic, partition, null, json(id)),
                            (stored, error) -> failure.compareAndSet(null, error));
                }
            }
        }
        if (failure.get() != null) {
            throw new DataException("Cannot send events to " + topic + ": " + failure.get(), failure.get());
        }
    }

    private long[] endOffsets() {
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(settings(), new StringDeserializer(), new StringDeserializer())) {
            long[] ends = new long[PARTITIONS];
            consumer.endOffsets(IntStream.range(0, PARTITIONS)
                            .mapToObj(number -> new TopicPartition(topic, number))
                            .toList())
                    .forEach((partition, end) -> ends[partition.partition()] = end);
            return ends;
        }
    }

    /** Ten events happen in each second. */
    private static String json(long id) {
        return "{\"id\":" + id + ",\"time\":\"" + START.plusMillis(100 * id) + "\",\"page\":\""
                + PAGES.get((int) (id % PAGES.size())) + "\",\"millis\":" + (id * 7919 % 900) + "}";
    }

    private Map<String, Object> settings() {
        return Map.of("bootstrap.servers", servers);
    }
}
