package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitException;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Source;
import io.reactivedata.expr.SortKey;
import io.reactivedata.testing.DurableSink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

class ResumeTest extends CheckpointFixture {
    @Test
    void aFailedJobGoesOnInsideItsTask() {
        Job job = job(ProbeSource.of(1, 1000));
        crashAt(750, job);
        assertThat(sink.committed).isEmpty();

        WriteSummary summary = finish(job).get(0);

        assertThat(calls).containsExactlyInAnyOrderElementsOf(range(700, 1000));
        assertThat(sink.ids()).isEqualTo(range(0, 1000));
        assertThat(summary.rows()).isEqualTo(1000);
        assertThat(sink.staged).isEmpty();
    }

    @Test
    void tasksThatAreDoneAreNotReadAgain() {
        crashAt(950, job(ProbeSource.of(20, 50)));
        ProbeSource again = ProbeSource.of(20, 50);

        finish(job(again));

        assertThat(again.started).hasValue(3);
    }

    @Test
    void aCheckpointDoesNotReopenTheReader() {
        ProbeSource source = ProbeSource.of(1, 1000);

        finish(job(source));

        assertThat(source.started).hasValue(1);
        assertThat(sink.checkpoints).hasValue(11);
    }

    @Test
    void aCancelledJobCanBeResumedAtOnce() {
        CountDownLatch reached = new CountDownLatch(1);
        Function<Boolean, Job> job = hangs -> job(worked(Dataset.range(1000))
                .as(Long.class)
                .mapAsync(
                        Id.class,
                        id -> hangs && id == 420
                                ? Mono.<Id>never().doOnSubscribe(call -> reached.countDown())
                                : Mono.just(new Id(id)))
                .write(sink));
        Disposable first = inEngine(job.apply(true).execute()).subscribe();
        Waits.until(() -> reached.getCount() == 0);

        first.dispose();
        Waits.get(inEngine(job.apply(false).execute()));

        assertThat(sink.ids()).isEqualTo(range(0, 1000));
        assertThat(calls.stream().filter(id -> id < 400)).hasSize(400);
    }

    record Id(long id) {}

    @Test
    void aSlowFunctionIsRecordedByTimeWithinOneBlock() {
        AtomicInteger called = new AtomicInteger();
        Mono<Void> untilRecorded = Mono.fromCallable(() -> sink.checkpoints.get() >= 3)
                .flatMap(enough -> enough ? Mono.error(new IOException("stop")) : Mono.delay(Duration.ofMillis(5)))
                .then();
        Function<Mono<Void>, Job> job = slowness -> Job.of(Dataset.range(8000)
                        .on(engine(settings -> settings))
                        .as(Long.class)
                        .mapAsync(
                                Id.class,
                                id -> slowness.thenReturn(new Id(id)).doOnNext(done -> called.incrementAndGet()))
                        .concurrency(1)
                        .write(sink))
                .checkpoint(folder)
                .every(Duration.ofMillis(20));
        assertThat(failureOf(job.apply(untilRecorded).execute())).hasRootCauseMessage("stop");

        Waits.get(job.apply(Mono.empty()).execute());

        assertThat(called).hasValue(8000);
        assertThat(sink.ids()).isEqualTo(range(0, 8000));
    }

    @Test
    void sizeEndsASliceToo() {
        finish(Job.of(Dataset.range(1000).write(sink)).checkpoint(folder).everyBytes(2000));

        assertThat(sink.checkpoints).hasValue(5);
    }

    @RepeatedTest(25)
    void anyCrashesOnAnyEnginesLeaveWhatOneRunWould(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        List<Integer> tasks =
                random.ints(1 + random.nextInt(12), 0, 150).boxed().toList();
        int parallelism = random.nextInt(8);
        Function<List<DurableSink>, Job> plan = sinks -> {
            Source source = new ProbeSource(tasks).rejecting(7);
            Dataset<Row> second = Dataset.read(ProbeSource.of(2, 30))
                    .withColumn("id", col("id").plus(5000));
            Dataset<Row> rows = worked(
                            (parallelism == 0 ? Dataset.read(source) : Dataset.read(source, parallelism)).union(second))
                    .require(col("text").ne("row 20"))
                    .onBadRows(Rejects.to(sinks.get(0)));
            Write<Row> all = rows.write(sinks.get(1));
            return Job.of(
                    all,
                    all.preserveData().filter(col("id").gt(300)).write(sinks.get(2)),
                    rows.select("id").write(sinks.get(3)));
        };
        List<DurableSink> expected =
                Stream.of("a", "b", "c", "d").map(DurableSink::new).toList();
        List<DurableSink> actual =
                Stream.of("a", "b", "c", "d").map(DurableSink::new).toList();
        List<WriteSummary> whole = finish(plan.apply(expected));
        Job job = plan.apply(actual).checkpoint(folder).everyRows(10 + random.nextInt(100));

        for (long id : random.ints(4, 0, calls.size())
                .sorted()
                .mapToObj(calls.stream().sorted().toList()::get)
                .toList()) {
            failingId = id;
            Engine engine =
                    engine(settings -> settings.threads(1 + random.nextInt(8)).blockRows(1 + random.nextInt(60)));
            assertThat(failureOf(job.execute().contextWrite(Context.of(Engine.class, engine))))
                    .hasRootCauseMessage("crash");
        }
        List<WriteSummary> resumed = finish(job);

        assertThat(actual.get(0).committed).containsExactlyInAnyOrderElementsOf(expected.get(0).committed);
        for (int write = 0; write < 3; write++) {
            assertThat(actual.get(write + 1).committed).isEqualTo(expected.get(write + 1).committed);
            assertThat(resumed.get(write).rows()).isEqualTo(whole.get(write).rows());
            assertThat(resumed.get(write).rejectedRows())
                    .isEqualTo(whole.get(write).rejectedRows());
        }
    }

    @Test
    void theLimitOnRejectsCountsThoseOfEarlierRunsAndCanBeChanged() {
        DurableSink rejected = new DurableSink("rejects");
        LongFunction<Job> upTo = limit -> job(worked(Dataset.range(1000))
                .require(col("id").lt(50).or(col("id").between(100, 949)))
                .onBadRows(Rejects.to(rejected).limit(limit))
                .write(sink));
        crashAt(500, upTo.apply(90));
        failingId = -1;

        assertThat(failureOf(inEngine(upTo.apply(90).execute()))).hasMessageContaining("more than 90 bad rows");
        assertThat(failureOf(inEngine(upTo.apply(10).execute()))).hasMessageContaining("more than 10 bad rows");
        assertThat(finish(upTo.apply(100)).get(0).rejectedRows()).isEqualTo(100);
        assertThat(rejected.committed).hasSize(100);
        assertThat(sink.ids()).hasSize(900).doesNotHaveDuplicates();
    }

    @Test
    void aJobCanRecordByRowsAlone() {
        Job job = job(ProbeSource.of(1, 500)).every(ChronoUnit.FOREVER.getDuration());
        crashAt(350, job);

        finish(job);

        assertThat(calls).doesNotContain(0L);
        assertThat(sink.ids()).isEqualTo(range(0, 500));
    }

    @Test
    void aFinishedJobDoesNothingMoreAndSaysWhatItDid() {
        WriteSummary first = finish(job(ProbeSource.of(3, 100))).get(0);
        ProbeSource again = ProbeSource.of(3, 100);

        assertThat(finish(job(again)).get(0).results()).isEqualTo(first.results());
        assertThat(again.started).hasValue(0);
        assertThat(sink.ids()).isEqualTo(range(0, 300));
    }

    @Test
    void resultsIncludeThePartsOfEarlierRuns() {
        Job job = job(ProbeSource.of(1, 500));
        crashAt(350, job);
        failingId = -1;

        assertThat(Waits.get(inEngine(job.results().map(WriteResult::rows).reduce(Long::sum))))
                .isEqualTo(500);
    }

    @Test
    void aFailedCommitIsMadeUpWithoutReadingAgain() {
        DurableSink other = new DurableSink("other");
        Dataset<Row> rows = worked(Dataset.range(250));
        Job job = job(rows.write(sink), rows.write(other));
        other.refusesCommits = true;
        assertThat(failureOf(inEngine(job.execute()))).isInstanceOf(CommitException.class);
        other.refusesCommits = false;

        assertThat(finish(job)).extracting(WriteSummary::rows).containsExactly(250L, 250L);
        assertThat(calls).isEmpty();
        assertThat(sink.ids()).isEqualTo(other.ids()).isEqualTo(range(0, 250));
    }

    @Test
    void aSinkThatDeclinedDoesNotTakeTheRestAlone() {
        DurableSink other = new DurableSink("other");
        Dataset<Row> rows = worked(Dataset.range(500));
        Job job = job(rows.write(sink), rows.write(other), Dataset.range(500).write(other));
        other.declines = true;
        crashAt(350, job);
        other.declines = false;

        finish(job);

        assertThat(sink.ids()).isEqualTo(range(0, 500));
        assertThat(other.committed).isEmpty();
    }

    @Test
    void aPlanWithASortStartsOverAndSaysSo() {
        Job job = job(worked(Dataset.range(500).sort(SortKey.desc("id"))).write(sink));
        crashAt(50, job);

        finish(job);

        assertThat(calls).hasSize(500);
        assertThat(sink.ids()).isSortedAccordingTo(Comparator.reverseOrder()).hasSize(500);
        assertThat(Waits.get(job.explain())).contains("checkpoint: only at the end", "sort at ResumeTest.java");
    }

    @Test
    void aUnionOfSharedRowsKeepsItsOrder() {
        Dataset<Row> rows = Dataset.range(300);

        finish(job(rows.union(rows.withColumn("id", col("id").plus(300))).write(sink)));

        assertThat(sink.ids()).isEqualTo(range(0, 600));
    }

    @Test
    void aDiscardedJobStartsOver() {
        Job job = job(ProbeSource.of(1, 500));
        crashAt(350, job);

        Waits.get(inEngine(job.discardCheckpoint()));

        assertThat(sink.staged).isEmpty();
        finish(job(Dataset.range(7).write(sink)));
        assertThat(sink.ids()).isEqualTo(range(0, 7));
    }

    @Test
    void aJobWhoseDiscardFailedHalfwayRunsAsANewOne() {
        Job job = job(ProbeSource.of(1, 50));
        finish(job);
        sink.refusesDiscards = true;
        assertThat(failureOf(inEngine(job.discardCheckpoint()))).hasRootCauseMessage("not now");
        sink.refusesDiscards = false;

        assertThat(finish(job).get(0).rows()).isEqualTo(50);
    }
}
