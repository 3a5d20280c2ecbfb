package io.reactivedata.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import io.reactivedata.test.Connectors;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KafkaSinkTest {
    private static Block block(long id) {
        return Block.ofRows(TestTopic.IDS, List.of(Row.of(TestTopic.IDS, id)));
    }

    @Test
    void aLaterRunFencesAZombie() throws Exception {
        TestTopic topic = new TestTopic(1);
        WriteContext epoch = Connectors.writeContext(TestTopic.IDS);
        Transaction zombie = topic.sink().begin(epoch).block();
        List<WriteResult> staged = Connectors.stage(zombie, block(1));

        Connectors.write(topic.sink(), epoch, block(2));

        assertThatThrownBy(() -> zombie.commit(staged).block())
                .isInstanceOf(CommitRefusedException.class)
                .hasMessageContaining("another run of the job has taken over");
        assertThat(topic.committedIds()).containsExactly(2L);
    }

    @Test
    void oneProducerServesAllEpochsAndEndsWithTheRun() throws Exception {
        TestTopic topic = new TestTopic(1).sendIds(0, 1);
        TestTopic copy = new TestTopic(1);
        Set<Thread> senders = new HashSet<>();
        try (Running run = new Running(
                Job.of(Dataset.read(topic.source()).write(copy.sink().idPrefix(copy.name))))) {
            for (int rows = 1; rows <= 3; rows++) {
                int expected = rows;
                run.await(() -> copy.committed().size() == expected);
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().startsWith("kafka-producer")
                                && thread.getName().contains(copy.name))
                        .forEach(senders::add);
                topic.sendIds(rows, rows + 1);
            }
            run.stop();
        }

        assertThat(senders).hasSize(1);
        TestTopic.await(() -> senders.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void aMessageThatIsTooLargeFailsTheWholeWrite() throws Exception {
        TestTopic topic = new TestTopic(1);
        Schema schema = Schema.of("text", DataType.STRING);
        Dataset<Row> rows = Dataset.of(schema, List.of(Row.of(schema, "small"), Row.of(schema, "x".repeat(2 << 20))));

        assertThatThrownBy(() -> rows.write(topic.sink()).execute().block())
                .isInstanceOf(WriteException.class)
                .hasMessageContaining("max.request.size");
        assertThat(topic.settled()).isEmpty();
    }
}
