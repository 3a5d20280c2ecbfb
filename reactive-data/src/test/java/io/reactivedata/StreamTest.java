package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitException;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Expressions;
import io.reactivedata.expr.SortKey;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.DurableSink;
import io.reactivedata.testing.LogSource;
import io.reactivedata.testing.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.test.StepVerifier;
import reactor.test.scheduler.VirtualTimeScheduler;

class StreamTest extends EngineFixture {
    private static final Duration NEVER = Duration.ofDays(1);

    private final LogSource log = new LogSource(0);
    private final DurableSink sink = new DurableSink("sink");
    private final Engine engine = engine();
    private final Dataset<Row> stream = Dataset.read(log).on(engine);
    private final Sinks.Empty<Void> stop = Sinks.empty();

    private static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    private static Job byRows(long rows, Write<?>... writes) {
        return Job.of(writes).every(NEVER).everyRows(rows);
    }

    @Test
    void eachEpochIsCommittedBeforeItIsEmitted() {
        log.append(250).end();

        List<String> seen = Waits.list(byRows(100, stream.write(sink))
                .epochs()
                .doOnNext(epoch -> assertThat(sink.committed.size()).isGreaterThan(100 * (int) epoch.number()))
                .map(epoch -> epoch.number() + ":" + epoch.writes().get(0).rows()));

        assertThat(seen).containsExactly("0:100", "1:100", "2:50");
        assertThat(sink.ids()).isEqualTo(range(0, 250));
        assertThat(log.acknowledged).hasValue(250);
    }

    @Test
    void summariesAndResultsAddUpOverEpochs() {
        log.append(250).end();
        Job job = Job.of(stream.require(col("id").ge(120))
                        .onBadRows(Rejects.to(new DurableSink("rejects")))
                        .write(sink))
                .every(NEVER)
                .everyBytes(800);

        WriteSummary summary = Waits.get(job.execute()).get(0);

        assertThat(List.of(summary.rows(), summary.rejectedRows())).containsExactly(130L, 120L);
        assertThat(Waits.get(job.results().map(WriteResult::rows).reduce(Long::sum)))
                .isEqualTo(130);
    }

    @Test
    void aBoundedJobIsOneEpoch() {
        List<EpochSummary> epochs =
                Waits.list(byRows(10, Dataset.range(50).on(engine).write(sink)).epochs());

        assertThat(epochs)
                .singleElement()
                .satisfies(epoch -> assertThat(epoch.writes().get(0).rows()).isEqualTo(50));
    }

    @Test
    void anIdleSourceStillCommitsItsLastRowsAndNoEmptyEpoch() {
        CompletableFuture<List<EpochSummary>> epochs = Job.of(stream.write(sink))
                .every(Duration.ofMillis(1))
                .stopOn(stop.asMono())
                .epochs()
                .collectList()
                .toFuture();

        for (int round = 1; round <= 3; round++) {
            int rows = 7 * round;
            log.append(7);
            Waits.until(() -> log.acknowledged.get() == rows);
        }
        stop.tryEmitEmpty().orThrow();

        assertThat(epochs.join()).hasSize(3);
        assertThat(sink.ids()).isEqualTo(range(0, 21));
        assertThat(log.followers).hasValue(0);
    }

    @Test
    void aGracefulStopCommitsWhatIsInFlight() {
        AtomicInteger calls = new AtomicInteger();
        CompletableFuture<List<WriteSummary>> run = Job.of(
                        stream.filter(row -> calls.incrementAndGet() > 0).write(sink))
                .every(NEVER)
                .stopOn(stop.asMono())
                .execute()
                .toFuture();
        log.append(35);
        Waits.until(() -> calls.get() == 35);

        stop.tryEmitEmpty().orThrow();

        assertThat(run.join().get(0).rows()).isEqualTo(35);
        assertThat(log.acknowledged).hasValue(35);
    }

    @Test
    void closingTheEngineStopsAStreamGracefullyWithAllThatItsPublisherEmitted() {
        AtomicInteger emitted = new AtomicInteger();
        Flux<Long> endless = Flux.range(0, 25)
                .map(Long::valueOf)
                .doOnNext(id -> emitted.incrementAndGet())
                .concatWith(Flux.never());
        CompletableFuture<WriteSummary> run = Dataset.stream(Long.class, endless)
                .on(engine)
                .write(sink)
                .execute()
                .toFuture();
        Waits.until(() -> emitted.get() == 25);
        Waits.untilEnginesAreIdle();

        engine.close();

        assertThat(run.join().rows()).isEqualTo(25);
    }

    @Test
    void aCancelAbortsItsEpochAndAcknowledgesNothingOfIt() {
        log.append(170);
        Disposable run = byRows(100, stream.write(sink)).execute().subscribe();
        Waits.until(() -> !sink.staged.isEmpty() && log.acknowledged.get() == 100);

        run.dispose();

        Waits.until(() -> sink.staged.isEmpty() && log.followers.get() == 0);
        assertThat(sink.ids()).isEqualTo(range(0, 100));
        assertThat(log.acknowledged).hasValue(100);
    }

    @Test
    void nothingIsAcknowledgedUntilAllSinksHaveIt() {
        DurableSink second = new DurableSink("second");
        second.refusesCommits = true;
        log.append(100);

        assertThat(failureOf(
                        byRows(100, stream.write(sink), stream.write(second)).execute()))
                .isInstanceOf(CommitException.class);

        assertThat(sink.committed).hasSize(100);
        assertThat(log.acknowledged).hasValue(0);
    }

    @Test
    void rowsFlowBeforeTheirEpochEndsAndAreNotAcknowledged() {
        log.append(25);

        assertThat(Waits.list(stream.as(Long.class).rows().take(25))).isEqualTo(range(0, 25));
        assertThat(log.acknowledged).hasValue(0);
    }

    @Test
    void aStalledSubscriberHoldsTheSourceBack() {
        log.append(1_000_000);

        StepVerifier.create(stream.blocks(), 1)
                .expectNextCount(1)
                .then(Waits::untilEnginesAreIdle)
                .thenCancel()
                .verify(Waits.PATIENCE);

        assertThat(log.emitted.get()).isLessThan(200);
    }

    @Test
    void aWriteInTheMiddleCommitsAsItsRowsGoOn() {
        log.append(25).end();

        assertThat(ids(stream.write(sink).preserveData())).isEqualTo(range(0, 25));
        assertThat(sink.ids()).isEqualTo(range(0, 25));
    }

    @Test
    void aUnionInterleavesItsStreamsAndHasBoundedRowsOnce() {
        LogSource other = new LogSource(1_000_000).append(30);
        log.append(Long.MAX_VALUE / 2);
        Dataset<Row> bounded = Dataset.range(5).withColumn("id", col("id").minus(5));

        Waits.get(byRows(10, stream.union(bounded).union(Dataset.read(other)).write(sink))
                .epochs()
                .takeUntil(epoch -> other.acknowledged.get() == 30)
                .then());

        assertThat(sink.ids())
                .doesNotHaveDuplicates()
                .containsAll(range(-5, 10))
                .containsAll(range(1_000_000, 1_000_030));
    }

    @Test
    void eachEpochIsJoinedWithABoundedLookup() {
        log.append(60).end();
        Dataset<Row> lookup = Dataset.range(50)
                .filter(col("id").ge(15))
                .groupBy("id")
                .aggregate(Expressions.count().as("n"));

        Waits.get(byRows(20, stream.join(lookup, "id").write(sink)).execute());

        assertThat(sink.ids()).containsExactlyInAnyOrderElementsOf(range(15, 50));
    }

    @Test
    void aStreamGetsOnThoughAnOperatorWantsNoRows() {
        log.append(60).end();
        Schema schema = Schema.of("id", DataType.LONG);

        Waits.get(byRows(
                        20,
                        stream.transformBlocks(schema, blocks -> blocks.take(0)).write(sink))
                .execute());

        assertThat(log.acknowledged).hasValue(60);
    }

    @Test
    void aLimitMakesAStreamBounded() {
        log.append(100);

        assertThat(ids(stream.filter(col("id").ge(10)).limit(3).sort(SortKey.desc("id"))))
                .containsExactly(12L, 11L, 10L);
        assertThat(log.followers).hasValue(0);
    }

    @Test
    void whatNeedsTheEndIsRefusedBeforeAnythingRuns() {
        Dataset<Row> bounded = Dataset.range(5);
        Map<String, Publisher<?>> refused = Map.of(
                "sort", stream.sort("id").limit(3).rows(),
                "count", stream.count(),
                "distinct", stream.distinct().rows(),
                "cache", stream.cache().rows(),
                "materialize", stream.materialize(),
                "join", bounded.join(stream, "id").rows(),
                "zip", stream.zip(bounded).rows(),
                "limit", stream.write(sink).preserveData().limit(3).rows(),
                "write", Job.of(stream.write(sink), bounded.write(sink)).execute());

        refused.forEach((method, run) -> assertThat(failureOf(run))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("in " + method + " at StreamTest.java"));
        assertThat(log.emitted).hasValue(0);
    }

    @Test
    void aSinkThatDeclinesNewRowsFailsTheRun() {
        log.append(10);
        sink.declines = true;

        assertThat(failureOf(byRows(10, stream.write(sink)).execute()))
                .hasMessageContaining("declines the rows of epoch 0");
        assertThat(log.acknowledged).hasValue(0);
    }

    @Test
    void blocksCarryEachPartOnceOverSeveralEpochs() {
        log.append(10);
        Flux<Block> blocks =
                Dataset.read(log).on(engine).write(sink).preserveData().blocks();
        // Ten seconds end an epoch here, so the clock is virtual.
        VirtualTimeScheduler clock = VirtualTimeScheduler.getOrSet();
        try {
            AtomicLong carried = new AtomicLong();
            CompletableFuture<Void> run = blocks.flatMapIterable(
                            block -> block.metadata().writeResults())
                    .doOnNext(part -> carried.addAndGet(part.rows()))
                    .then()
                    .toFuture();
            Waits.until(() -> {
                clock.advanceTimeBy(Duration.ofMinutes(1));
                return log.acknowledged.get() == 10;
            });
            log.append(5).end();
            run.join();

            assertThat(carried).hasValue(15);
        } finally {
            VirtualTimeScheduler.reset();
        }
    }

    @Test
    void theBadRowsOfALookupAreSetAsideOnce() {
        log.append(60).end();
        DurableSink rejects = new DurableSink("rejects");
        Dataset<Row> lookup = Dataset.range(60)
                .require(col("id").ne(7))
                .onBadRows(Rejects.to(rejects).limit(1));

        Waits.get(byRows(20, stream.join(lookup, "id").write(sink)).execute());

        assertThat(rejects.committed).hasSize(1);
        assertThat(sink.committed).hasSize(59);
    }

    @Test
    void asynchronousCallsKeepLanesApart() {
        LogSource other = new LogSource(1000).append(95).end();
        log.append(95).end();
        Dataset<Long> called = stream.union(Dataset.read(other)).as(Long.class).mapAsync(Long.class, Mono::just);

        assertThat(Waits.list(called.blocks()))
                .allSatisfy(block -> assertThat(Blocks.rows(List.of(block)))
                        .allMatch(row ->
                                row.getLong("value") / 1000 == block.metadata().task()));
    }
}
