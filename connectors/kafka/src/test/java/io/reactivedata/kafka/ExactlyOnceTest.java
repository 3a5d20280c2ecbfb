package io.reactivedata.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.Runs;
import io.reactivedata.block.Row;
import io.reactivedata.connector.Increment;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.StreamTable;
import io.reactivedata.error.ReadException;
import io.reactivedata.monitor.RunListener;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.RunStatus;
import io.reactivedata.test.Connectors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.NewPartitions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class ExactlyOnceTest {
    @TempDir
    Path checkpoint;

    private final IdSink sink = new IdSink();

    private Job job(KafkaSource source) {
        return Job.of(Dataset.read(source.schema(TestTopic.IDS)).write(sink)).checkpoint(checkpoint);
    }

    private void runUntil(Job job, int rows) {
        try (Running run = new Running(job)) {
            run.await(() -> sink.ids.size() >= rows).stop();
        }
    }

    private void crashAtTheCommit(Job job) {
        sink.refuses = true;
        assertThatThrownBy(() -> new Running(job).awaitEnd()).hasMessageContaining("refused");
        sink.refuses = false;
    }

    @Test
    void anIdleTopicCommitsItsLastRowsAndTheNextRunGoesOn() throws Exception {
        TestTopic topic = new TestTopic(3).sendIds(0, 100);
        runUntil(job(topic.source()), 100);
        topic.sendIds(100, 150);
        runUntil(job(topic.source()), 150);

        assertThat(sink.ids).containsExactlyInAnyOrderElementsOf(TestTopic.ids(0, 150));
    }

    @Test
    void aStartAtTheLatestOffsetsIsKeptBeforeAnyRow() throws Exception {
        TestTopic topic = new TestTopic(2).sendIds(0, 10);
        Job job = job(topic.source().from(Offsets.latest()));
        Path log = checkpoint.resolve("checkpoint.log");
        try (Running run = new Running(job)) {
            run.await(() -> Files.exists(log) && Files.readString(log).contains("offset.1"))
                    .stop();
        }
        topic.sendIds(10, 20);
        runUntil(job, 10);

        assertThat(sink.ids).containsExactlyInAnyOrderElementsOf(TestTopic.ids(10, 20));
    }

    @Test
    void aNewPartitionIsNoticed() throws Exception {
        TestTopic topic = new TestTopic(1).sendIds(0, 1);
        try (Running run = new Running(job(topic.source()))) {
            run.await(() -> sink.ids.size() == 1);
            TestTopic.BROKER
                    .admin()
                    .createPartitions(Map.of(topic.name, NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            topic.send(1, TestTopic.json(1));
            run.await(() -> sink.ids.size() >= 2).stop();
        }

        assertThat(sink.ids).containsExactly(0L, 1L);
    }

    @Test
    void anEpochThatOnlyOneSinkCommittedIsReplayedIntoTheOther() throws Exception {
        TestTopic topic = new TestTopic(3).sendIds(0, 100);
        TestTopic before = new TestTopic(2);
        TestTopic after = new TestTopic(2);
        Dataset<Row> rows = Dataset.read(topic.source());
        Job job = Job.of(rows.write(before.sink()), rows.write(sink), rows.write(after.sink()))
                .checkpoint(checkpoint);

        crashAtTheCommit(job);
        assertThat(before.committedIds()).isNotEmpty();
        assertThat(after.committedIds()).isEmpty();
        topic.sendIds(100, 130);
        runUntil(job, 130);

        assertThat(List.of(List.copyOf(sink.ids), before.committedIds(), after.committedIds()))
                .allSatisfy(ids -> assertThat(ids).containsExactlyInAnyOrderElementsOf(TestTopic.ids(0, 130)));
    }

    @Test
    void messagesThatRetentionRemovedAreNeverPassedOver() throws Exception {
        TestTopic topic = new TestTopic(1).sendIds(0, 10);
        runUntil(job(topic.source()), 10);
        topic.sendIds(10, 20).removeBefore(15);

        assertThatThrownBy(() -> runUntil(job(topic.source()), 11))
                .isInstanceOf(ReadException.class)
                .hasMessageContaining("partition 0, offset 10: the broker no longer has it");
    }

    @Test
    void aReplayOfRemovedMessagesFails() throws Exception {
        TestTopic topic = new TestTopic(1).sendIds(0, 10);
        crashAtTheCommit(job(topic.source()));
        topic.removeBefore(5);

        assertThatThrownBy(() -> runUntil(job(topic.source()), 1))
                .hasMessageContaining("offset 0: the broker no longer has it");
    }

    @Test
    void aReplayThatFindsFewerMessagesFails() throws Exception {
        StreamTable table =
                (StreamTable) Connectors.open(new TestTopic(1).sendIds(0, 10).source());
        ScanRequest request = ScanRequest.of(table.schema());
        String id = Position.topicId(
                        table.follow(request, Map.of()).blockFirst().to())
                .orElseThrow();

        assertThatThrownBy(() -> table.replay(request, Position.of(id, 0, 2, 2), Position.of(id, 0, 8, 9))
                        .blockLast())
                .hasMessageContaining("its count of messages was 7 and is 6");
    }

    @Test
    void aTopicThatWasMadeAnewIsRefused() throws Exception {
        TestTopic topic = new TestTopic(1).sendIds(0, 5);
        runUntil(job(topic.source()), 5);
        TestTopic.BROKER.admin().deleteTopics(List.of(topic.name)).all().get();
        TestTopic.await(
                () -> !TestTopic.BROKER.admin().listTopics().names().get().contains(topic.name));
        TestTopic.BROKER.createTopic(topic.name, 1);
        topic.sendIds(5, 20);

        assertThatThrownBy(() -> runUntil(job(topic.source()), 6)).hasMessageContaining("deleted and made anew");
    }

    @Test
    void aTopicThatIsDeletedMidRunFailsTheRun() throws Exception {
        TestTopic topic = new TestTopic(1).sendIds(0, 5);
        try (Running run = new Running(job(topic.source()))) {
            run.await(() -> sink.ids.size() == 5);
            TestTopic.BROKER.admin().deleteTopics(List.of(topic.name)).all().get();

            assertThatThrownBy(run::awaitEnd).hasMessageContaining("the topic does not exist");
        }
    }

    @Test
    void aRestartOfTheBrokerLosesAndRepeatsNothing() throws Exception {
        TestTopic topic = new TestTopic(2).sendIds(0, 100);
        TestTopic copy = new TestTopic(2);
        Dataset<Row> rows = Dataset.read(topic.source());
        KafkaCluster impatient =
                TestTopic.CLUSTER.setting("request.timeout.ms", "200").setting("default.api.timeout.ms", "200");
        try (Running run =
                new Running(Job.of(rows.write(copy.sink()), rows.write(sink)).checkpoint(checkpoint))) {
            run.await(() -> sink.ids.size() >= 100);
            topic.sendIds(100, 200);
            TestTopic.BROKER.stop();
            try {
                assertThatThrownBy(() -> TestTopic.ids(impatient.source(topic.name)))
                        .hasMessageContaining("the brokers did not answer in time");
            } finally {
                TestTopic.BROKER.resume();
            }
            topic.sendIds(200, 300);
            run.await(() -> sink.ids.size() >= 300).stop();
        }

        assertThat(sink.ids).containsExactlyInAnyOrderElementsOf(TestTopic.ids(0, 300));
        assertThat(copy.committedIds()).containsExactlyInAnyOrderElementsOf(TestTopic.ids(0, 300));
    }

    record Event(long id, long offset) {}

    @Test
    void aJobThatStartsOnAnEmptyTopicTakesItsColumnsFromItsRecord() throws Exception {
        TestTopic topic = new TestTopic(1);
        Dataset<Event> events =
                Dataset.read(topic.source().metadata(KafkaMetadata.OFFSET)).as(Event.class);
        Sinks.Empty<Void> planned = Sinks.empty();
        RunListener listener = new RunListener() {
            @Override
            public void onProgress(RunStats run) {
                if (run.status() == RunStatus.RUNNING) {
                    Sinks.EmitResult unused = planned.tryEmitEmpty();
                }
            }
        };
        CompletableFuture<Event> first =
                events.rows().next().contextWrite(Runs.listenedToBy(listener)).toFuture();

        Mono.firstWithSignal(planned.asMono(), Mono.fromFuture(first, true)).block(TestTopic.PATIENCE);
        topic.sendIds(7, 8);

        assertThat(Mono.fromFuture(first).block(TestTopic.PATIENCE)).isEqualTo(new Event(7, 0));
    }

    @Test
    void aStoredPositionMeansWhatItDid() throws Exception {
        TestTopic topic = new TestTopic(2).sendIds(0, 6);
        String id = TestTopic.BROKER
                .admin()
                .describeTopics(List.of(topic.name))
                .allTopicNames()
                .get()
                .get(topic.name)
                .topicId()
                .toString();
        Map<String, String> stored =
                Map.of("topicId", id, "offset.0", "3", "count.0", "3", "offset.1", "1", "count.1", "1");
        StreamTable table = (StreamTable) topic.source().open(OpenRequest.PLAIN).block();

        Increment next = table.follow(ScanRequest.of(table.schema()), stored)
                .filter(found -> !found.tasks().isEmpty())
                .blockFirst(TestTopic.PATIENCE);

        assertThat(next.from()).isEqualTo(Map.of("topicId", id, "offset.1", "1", "count.1", "0"));
        assertThat(next.to()).isEqualTo(Map.of("topicId", id, "offset.1", "3", "count.1", "2"));
    }
}
