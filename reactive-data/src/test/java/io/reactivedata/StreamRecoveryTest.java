package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.connector.CommitException;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.CheckpointException;
import io.reactivedata.testing.DurableSink;
import io.reactivedata.testing.LogSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

class StreamRecoveryTest extends EngineFixture {
    private final LogSource log = new LogSource(0);
    private final List<DurableSink> sinks =
            Stream.of("rejects", "all", "large").map(DurableSink::new).toList();

    @TempDir
    Path folder;

    private Job job() {
        Dataset<Row> rows = Dataset.read(log)
                .on(engine())
                .require(col("id").ne(13).and(col("id").ne(140)))
                .onBadRows(Rejects.to(sinks.get(0)));
        return Job.of(rows.write(sinks.get(1)), rows.filter(col("id").ge(50)).write(sinks.get(2)))
                .checkpoint(folder)
                .every(Duration.ofMillis(20));
    }

    private void runUntil(long offset, Job job) {
        Sinks.Empty<Void> stop = Sinks.empty();
        CompletableFuture<?> run = job.stopOn(stop.asMono()).execute().toFuture();
        Waits.until(() -> log.acknowledged.get() == offset || run.isDone());
        stop.tryEmitEmpty().orThrow();
        run.join();
    }

    private void assertEachOnce(long rows) {
        List<Long> good = LongStream.range(0, rows)
                .filter(id -> id != 13 && id != 140)
                .boxed()
                .toList();
        assertThat(sinks.get(0).committed).hasSize(2);
        assertThat(sinks.get(1).ids()).isEqualTo(good);
        assertThat(sinks.get(2).ids())
                .isEqualTo(good.stream().filter(id -> id >= 50).toList());
    }

    @Test
    void aStoppedJobGoesOnWithItsNextEpoch() {
        log.append(100);
        runUntil(100, job().every(Duration.ofDays(1)).everyRows(50));
        log.append(100);

        assertThat(Waits.get(job().epochs().next()).number()).isEqualTo(2);
        log.append(1);
        runUntil(201, job());

        assertEachOnce(201);
    }

    @RepeatedTest(8)
    void anEpochThatSomeSinksLackIsReplayedExactly(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        long rows = 0;
        for (int crash = 0; crash < 5; crash++) {
            int more = 40 + random.nextInt(60);
            rows += more;
            log.append(more);
            log.batch = 1 + random.nextInt(30);
            DurableSink failing = sinks.get(random.nextInt(sinks.size()));
            failing.refusesCommits = true;
            // A sink that has the pending epoch declines it, and fails the next.
            assertThat(failureOf(job().everyRows(1 + random.nextInt(80)).execute()))
                    .isInstanceOf(CommitException.class);
            failing.refusesCommits = false;
        }

        log.append(1);
        runUntil(rows + 1, job());

        assertEachOnce(rows + 1);
    }

    @Test
    void thePositionThatASourceStartsAtIsKeptBeforeAnyRow() {
        log.append(500).startsAtEnd = true;
        runUntil(500, job());
        log.append(10);

        runUntil(510, job());

        assertThat(sinks.get(1).ids())
                .isEqualTo(LongStream.range(500, 510).boxed().toList());
    }

    @Test
    void theCheckpointStaysSmallOverManyEpochs() throws IOException {
        log.append(800).batch = 1;
        runUntil(800, job().everyRows(1));
        assertThat(Files.size(folder.resolve("checkpoint.log"))).isLessThan(80_000);
        log.append(5);

        runUntil(805, job());

        assertEachOnce(805);
    }

    @Test
    void aSourceThatCannotReplayIsRefused() {
        Job job = Job.of(Dataset.stream(Long.class, Flux.never()).write(sinks.get(1)))
                .checkpoint(folder);

        assertThat(failureOf(job.execute()))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContaining("only once");
    }

    /** The file is what format 1 wrote: rows to 20 committed, and to 40 pending. Never write it anew. */
    @Test
    void aStreamPositionOfFormat1Resumes() throws IOException {
        DurableSink sink = sinks.get(1);
        Job job = Job.of(Dataset.read(log).on(engine()).write(sink))
                .checkpoint(folder)
                .every(Duration.ofDays(1));
        try (InputStream sample = getClass().getResourceAsStream("stream-checkpoint-1.log")) {
            Files.copy(sample, folder.resolve("checkpoint.log"));
        }
        log.append(70).end();

        assertThat(Waits.list(job.epochs()
                        .map(epoch ->
                                epoch.number() + ":" + epoch.writes().get(0).rows())))
                .containsExactly("1:20", "2:30");
        assertThat(sink.ids()).isEqualTo(LongStream.range(20, 70).boxed().toList());
    }
}
