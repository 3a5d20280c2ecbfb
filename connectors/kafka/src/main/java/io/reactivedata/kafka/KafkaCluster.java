package io.reactivedata.kafka;

import io.reactivedata.connector.NamedConnection;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The settings and credentials of Kafka's clients. Lineage holds only the name that {@link #named} gives them. */
public final class KafkaCluster implements Serializable {
    private static final long serialVersionUID = 1;
    private static final String SERVERS = "bootstrap.servers";

    /** The connector's promises rest on these. */
    private static final Set<String> RESERVED = Set.of(
            "acks",
            "allow.auto.create.topics",
            "auto.offset.reset",
            "enable.auto.commit",
            "enable.idempotence",
            "group.id",
            "isolation.level",
            "key.deserializer",
            "key.serializer",
            "transactional.id",
            "value.deserializer",
            "value.serializer");

    private final Map<String, String> settings;

    private KafkaCluster(Map<String, String> settings) {
        this.settings = Map.copyOf(settings);
    }

    /** Returns a cluster with brokers at some addresses, such as {@code kafka-1:9092,kafka-2:9092}. */
    public static KafkaCluster at(String bootstrapServers) {
        return new KafkaCluster(Map.of(SERVERS, bootstrapServers));
    }

    /** Returns a copy with a setting for consumers, producers and admin clients. Each ignores those of the others. */
    public KafkaCluster with(String setting, String value) {
        if (RESERVED.contains(setting)) {
            throw new IllegalArgumentException("Cannot set " + setting + ": the connector sets it itself");
        }
        Map<String, String> more = new HashMap<>(settings);
        more.put(setting, value);
        return new KafkaCluster(more);
    }

    public NamedConnection<KafkaCluster> named(String name) {
        return new NamedConnection<>(name, this);
    }

    /** Returns how long to wait for brokers that do not answer. */
    Duration patience() {
        return Duration.ofMillis(Long.parseLong(
                settings.getOrDefault("default.api.timeout.ms", "60000").trim()));
    }

    Admin newAdmin() {
        return Admin.create(new HashMap<String, Object>(settings));
    }

    KafkaConsumer<byte[], byte[]> newConsumer(@Nullable String group) {
        Map<String, Object> all = new HashMap<>(settings);
        // Enough for blocks of a good size. The rest of a fetch waits as it came, which for small messages is far less.
        all.putIfAbsent("max.poll.records", 20_000);
        all.putIfAbsent("fetch.max.bytes", 8 << 20);
        all.putIfAbsent("receive.buffer.bytes", -1);
        all.put("allow.auto.create.topics", false);
        all.put("auto.offset.reset", "none");
        all.put("enable.auto.commit", false);
        all.put("isolation.level", "read_committed");
        if (group != null) {
            all.put("group.id", group);
            // This is when a group notices new partitions.
            all.putIfAbsent("metadata.max.age.ms", 10_000);
        }
        return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    KafkaProducer<byte[], byte[]> newProducer(String transactionalId) {
        Map<String, Object> all = new HashMap<>(settings);
        all.putIfAbsent("batch.size", 256 << 10);
        all.putIfAbsent("linger.ms", 20);
        // A transaction lasts as long as its epoch, and this is the most that a broker allows by default.
        all.putIfAbsent("transaction.timeout.ms", 900_000);
        all.put("transactional.id", transactionalId);
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Shows nothing but the servers, since other settings may be secret. */
    @Override
    public String toString() {
        return "KafkaCluster(" + settings.get(SERVERS) + ")";
    }
}
