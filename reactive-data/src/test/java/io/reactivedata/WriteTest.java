package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static io.reactivedata.expr.Expressions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitException;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

class WriteTest extends EngineFixture {
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final MemorySink first = new MemorySink("first", log);
    private final MemorySink second = new MemorySink("second", log);
    private final MemorySink third = new MemorySink("third", log);
    private final ProbeSource source = ProbeSource.of(5, 19);
    private final Dataset<Row> rows = read(source);

    @Test
    void partsFollowTheDataAndTheSummaryFollowsTheCommit() {
        WriteSummary summary = Waits.get(rows.write(first).execute().doOnNext(done -> log.add("first summary")));

        assertThat(first.calls()).containsExactly("begin", "finish", "commit", "summary");
        assertThat(first.ids()).isEqualTo(Blocks.upTo(95));
        assertThat(summary).hasToString("95 rows, 760 bytes in 10 parts");
        assertThat(first.settledParts).isEqualTo(summary.results());
        assertThat(first.contexts.get(0).inputs()).containsExactly(source);
    }

    @Test
    void aSummaryOfOneRowIsInTheSingular() {
        assertThat(Waits.get(rows.limit(1).write(first).execute())).hasToString("1 row, 8 bytes in 1 part");
    }

    @Test
    void takingTheSummaryWithNextStillCommits() {
        Waits.get(rows.write(first).execute().flux().next());

        assertThat(first.committed).hasSize(95);
    }

    @Test
    void aWriteOfNoRowsCommitsToo() {
        assertThat(Waits.get(rows.limit(0).write(first).execute()).rows()).isZero();
        assertThat(first.calls()).containsExactly("begin", "finish", "commit");
    }

    @Test
    void resultsArriveBeforeTheWriteEndsAndCompleteAfterTheCommit() {
        CountDownLatch partSeen = new CountDownLatch(1);
        second.on("finish", () -> Waits.pass(partSeen));
        Flux<WriteResult> results =
                rows.write(first).preserveData().write(second).results();

        assertThat(Waits.list(results.doOnNext(part -> partSeen.countDown())))
                .hasSize(10)
                .isEqualTo(second.settledParts);
        assertThat(second.committed).hasSize(95);
    }

    @Test
    void eachResultReachesTheSubscriberOnceWhateverLiesBetween() {
        List<UnaryOperator<Dataset<Row>>> between = List.of(
                written -> written,
                written -> written.filter(lit(false)),
                written -> written.limit(1),
                written -> written.limit(0),
                written -> written.aggregate(count()),
                written -> written.union(written),
                written -> Dataset.read(ProbeSource.of(1, 5)).union(written).limit(2),
                written -> written.transformBlocks(ProbeSource.SCHEMA, blocks -> Flux.empty()));
        for (UnaryOperator<Dataset<Row>> steps : between) {
            MemorySink sink = new MemorySink();
            Flux<Block> blocks = steps.apply(rows.write(sink).preserveData()).blocks();

            assertThat(Waits.list(
                            blocks.flatMapIterable(block -> block.metadata().writeResults())))
                    .as("case %d", between.indexOf(steps))
                    .hasSize(10)
                    .isEqualTo(sink.settledParts);
            assertThat(sink.ids()).isEqualTo(Blocks.upTo(95));
        }
    }

    @Test
    void aLongChainOfWritesRunsInOnePass() {
        List<MemorySink> sinks = Stream.generate(MemorySink::new).limit(300).toList();
        Dataset<Row> chain = rows;
        for (MemorySink sink : sinks) {
            chain = chain.write(sink.chunkRows(50)).preserveData();
        }

        assertThat(ids(chain.limit(1))).containsExactly(0L);
        assertThat(sinks).allMatch(sink -> sink.ids().equals(Blocks.upTo(95)));
        assertThat(source.rowsRead).hasValue(95);
    }

    @Test
    void threeSinksOnOneMappedDatasetCallTheFunctionOncePerRow() {
        AtomicInteger calls = new AtomicInteger();
        Dataset<Row> mapped = rows.map(ProbeSource.SCHEMA, row -> calls.incrementAndGet() > 0 ? row : null);
        Job job = Job.of(
                mapped.limit(3).write(third),
                mapped.write(first),
                mapped.filter(col("id").ge(90)).write(second));

        assertThat(Waits.get(job.execute())).extracting(WriteSummary::rows).containsExactly(3L, 95L, 5L);
        assertThat(calls).hasValue(95);
        assertThat(log.subList(0, 6)).noneMatch(call -> call.endsWith("commit"));
        assertThat(log.subList(6, 9)).allMatch(call -> call.endsWith("commit"));
    }

    @Test
    void aWriteThatIsAlsoPreservedRunsOnce() {
        Write<Row> earlier = rows.write(first);
        Job job = Job.of(earlier.preserveData().limit(4).write(second), earlier);

        assertThat(Waits.get(job.execute())).extracting(WriteSummary::rows).containsExactly(4L, 95L);
        assertThat(first.calls()).containsExactly("begin", "finish", "commit");
    }

    @Test
    void theSlowestBranchSetsThePace() {
        ProbeSource large = ProbeSource.of(1000, 10);
        CountDownLatch resume = new CountDownLatch(1);
        Dataset<Row> shared = read(large);
        Job job = Job.of(shared.write(first), shared.write(second.on("append", () -> Waits.pass(resume))));

        CompletableFuture<List<WriteSummary>> done = job.execute().toFuture();
        Waits.until(() -> first.stagedRows.get() > 0);
        Waits.untilEnginesAreIdle();
        assertThat(large.started).hasValueLessThan(40);
        resume.countDown();

        assertThat(done.join()).extracting(WriteSummary::rows).containsExactly(10_000L, 10_000L);
    }

    @Test
    void branchesThatMeetAgainSpill(@TempDir Path folder) {
        Engine small =
                engine(settings -> settings.blockRows(100).memoryBudget(10_000).spillFolder(folder));
        ProbeSource large = ProbeSource.of(10, 1000);
        Dataset<Row> shared = Dataset.read(large).on(small);
        AtomicLong mostSpilled = new AtomicLong();

        List<Block> blocks = Waits.list(shared.union(shared)
                .blocks()
                .doOnNext(block -> mostSpilled.accumulateAndGet(small.usedSpill(), Math::max)));

        assertThat(Blocks.ids(blocks))
                .isEqualTo(Stream.of(1, 2)
                        .flatMap(pass -> Blocks.upTo(10_000).stream())
                        .toList());
        assertThat(large.rowsRead).hasValue(10_000);
        assertThat(mostSpilled).hasValueGreaterThan(80_000);
        assertThat(small.usedSpill()).isZero();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void unionsThatCrossDoNotDeadlock() {
        Dataset<Row> other = Dataset.read(ProbeSource.of(4, 50));
        Job job = Job.of(rows.union(other).write(first), other.union(rows).write(second));

        assertThat(Waits.get(job.execute())).extracting(WriteSummary::rows).containsExactly(295L, 295L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"encode", "append", "finish"})
    void aFailureInOneSinkAbortsAll(String call) {
        Job job = Job.of(rows.write(first), rows.write(second.failing(call, new IOException("disk full"))));

        Throwable error = failureOf(job.execute());

        assertThat(error).isInstanceOf(WriteException.class).hasMessageContainingAll("second", "disk full");
        for (MemorySink sink : List.of(first, second)) {
            assertThat(sink.calls()).containsOnlyOnce("abort").doesNotContain("commit");
            assertThat(sink.abortCause).hasValue(error);
            assertThat(sink.settledParts.stream().mapToLong(WriteResult::rows).sum())
                    .isEqualTo(sink.stagedRows.get());
        }
    }

    @Test
    void aSinkThatCannotBeginStopsTheRunBeforeAnyTask() {
        failureOf(Job.of(rows.write(first), rows.write(second.failing("begin", new IOException("taken"))))
                .execute());

        assertThat(log).containsExactly("first begin", "second begin", "first abort");
        assertThat(source.started).hasValue(0);
    }

    @Test
    void aFailureAfterAWriteAbortsIt() {
        failureOf(rows.write(first).preserveData().require(col("id").lt(94)).rows());

        assertThat(first.calls()).endsWith("abort");
    }

    @Test
    void aFailedCommitSaysWhatBecameOfEachSink() {
        second.failing("commit", new IOException("timed out"));

        CommitException error = (CommitException) failureOf(
                Job.of(rows.write(first), rows.write(second), rows.write(third)).execute());

        assertThat(error)
                .hasMessageContainingAll("timed out", "committed: [first]", "aborted: [third]", "unknown: [second]");
        assertThat(log).endsWith("first commit", "second commit", "third abort");
    }

    @Test
    void aRefusedCommitCountsAsAborted() {
        first.failing("commit", new CommitRefusedException("another writer came first", null));

        CommitException error = (CommitException)
                failureOf(Job.of(rows.write(first), rows.write(second)).execute());

        assertThat(error.aborted()).containsExactly(first, second);
        assertThat(error.committed()).isEmpty();
        assertThat(error.unknown()).isEmpty();
    }

    @Test
    void aFailedAbortDoesNotHideTheCause() {
        first.failing("append", new IOException("disk full")).failing("abort", new IOException("stuck"));

        Throwable error = failureOf(rows.write(first).execute());

        assertThat(error).hasMessageContaining("disk full");
        assertThat(error.getSuppressed()).anyMatch(also -> also.getMessage().contains("stuck"));
    }

    @ParameterizedTest
    @CsvSource({"begin, abort", "encode, abort", "append, abort", "finish, abort", "commit, commit"})
    void aCancelWaitsForTheCallInProgress(String call, String outcome) {
        CountDownLatch entered = new CountDownLatch(1);
        CountDownLatch resume = new CountDownLatch(1);
        first.on(call, () -> {
            entered.countDown();
            Waits.pass(resume);
        });

        Disposable run = rows.write(first).execute().subscribe();
        Waits.until(() -> entered.getCount() == 0);
        run.dispose();
        Waits.untilEnginesAreIdle();
        assertThat(first.calls()).doesNotContain("abort");
        resume.countDown();

        Waits.until(() -> first.calls().contains(outcome));
        Waits.untilEnginesAreIdle();
        assertThat(first.calls())
                .filteredOn(List.of("abort", "commit")::contains)
                .containsExactly(outcome);
    }

    @Test
    void theFirstAttemptOfARetriedRunIsNeverCommitted() {
        AtomicBoolean failed = new AtomicBoolean();
        source.with((task, firstId) -> {
            if (task == 4 && !failed.getAndSet(true)) {
                throw new IOException("connection reset");
            }
        });

        Waits.get(rows.write(first).execute().retry(1));

        assertThat(first.calls()).containsSubsequence("begin", "abort", "begin", "commit");
        assertThat(first.ids()).isEqualTo(Blocks.upTo(95));
        assertThat(first.contexts).extracting(WriteContext::jobId).doesNotHaveDuplicates();
    }

    @Test
    void aSinkMayDeclineWhileTheOthersWrite() {
        Sink declining = context -> Mono.empty();
        Job job = Job.of(
                rows.write(declining), rows.write(declining).preserveData().write(first));

        assertThat(Waits.get(job.execute())).extracting(WriteSummary::rows).containsExactly(0L, 95L);
    }

    @Test
    void sinksSeeTheSubscribersContext() {
        Sink asking = write ->
                Mono.deferContextual(context -> context.<Sink>get("sink").begin(write));

        Waits.get(rows.write(asking).execute().contextWrite(Context.of("sink", first)));

        assertThat(first.committed).hasSize(95);
    }
}
