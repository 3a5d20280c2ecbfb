package io.reactivedata.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.Catalog;
import io.reactivedata.block.Block;
import io.reactivedata.connector.Source;
import io.reactivedata.json.JsonMessages;
import io.reactivedata.test.SourceContract;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;

class KafkaSourceContractTest extends SourceContract {
    @Override
    protected Source sourceOf(Block rows) throws Exception {
        TestTopic topic = new TestTopic(2);
        List<byte[]> values = JsonMessages.print(rows);
        return topic.send(IntStream.range(0, values.size())
                        .mapToObj(row -> new ProducerRecord<>(
                                topic.name, row < 600 ? 0 : 1, null, new String(values.get(row), UTF_8))))
                .bounded();
    }

    @Override
    protected Catalog catalog() {
        return TestTopic.CATALOG;
    }
}
