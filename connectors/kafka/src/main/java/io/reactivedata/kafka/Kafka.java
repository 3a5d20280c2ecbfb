package io.reactivedata.kafka;

import io.reactivedata.connector.NamedConnection;

/** Sources and sinks of Kafka topics, in which each message is a row. */
public final class Kafka {
    private Kafka() {}

    /** Follows a topic of JSON objects from its earliest messages, without an end. */
    public static KafkaSource source(NamedConnection<KafkaCluster> cluster, String topic) {
        return new KafkaSource(new Topic(cluster, topic), Extent.ALL, ReadOptions.DEFAULT);
    }

    /** Writes each row as a JSON object to a topic that exists, in one transaction for each epoch. */
    public static KafkaSink sink(NamedConnection<KafkaCluster> cluster, String topic) {
        return new KafkaSink(new Topic(cluster, topic), MessageColumns.NONE, KafkaSink.DEFAULT_ID_PREFIX);
    }
}
