package io.reactivedata.kafka;

import io.reactivedata.Catalog;
import io.reactivedata.block.Row;
import io.reactivedata.connector.Sink;
import io.reactivedata.json.Json;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.SinkContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

class KafkaSinkContractTest extends SinkContract {
    private final TestTopic topic = new TestTopic(1);

    KafkaSinkContractTest() throws Exception {}

    @Override
    protected Sink sink() {
        return topic.sink();
    }

    @Override
    protected List<Row> committedRows() throws Exception {
        // A commit returns before its markers are written, and one of the tests looks while a transaction is open.
        TestTopic.await(() -> TestTopic.BROKER.admin().listTransactions().all().get().stream()
                .noneMatch(transaction -> transaction.state().name().startsWith("PREPARE")));
        Path lines = folder().resolve("committed.jsonl");
        Files.write(lines, topic.committed().stream().map(ConsumerRecord::value).toList());
        return Connectors.rows(Json.source(lines.toString()).schema(sample().schema()));
    }

    @Override
    protected Catalog catalog() {
        return TestTopic.CATALOG;
    }
}
