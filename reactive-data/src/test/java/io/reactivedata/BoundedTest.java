package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.error.ValueException;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Subscription;
import reactor.core.Disposable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class BoundedTest extends EngineFixture {
    /** Takes one item and stalls, and returns once the engine has done all that it is going to. */
    private static Disposable stallAfterOne(Flux<?> items) {
        AtomicBoolean received = new AtomicBoolean();
        BaseSubscriber<Object> subscriber = items.subscribeWith(new BaseSubscriber<Object>() {
            @Override
            protected void hookOnSubscribe(Subscription subscription) {
                request(1);
            }

            @Override
            protected void hookOnNext(Object item) {
                received.set(true);
            }
        });
        Waits.until(received::get);
        Waits.untilEnginesAreIdle();
        return subscriber;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8, 64})
    void aStalledSubscriberHasStartedAtMostTenTasks(int threads) {
        List<Function<Dataset<Row>, Flux<?>>> plans = List.of(
                Dataset::blocks,
                Dataset::rows,
                rows -> rows.map(Long.class, row -> 1L)
                        .concurrency(3)
                        .filter(n -> true)
                        .rows(),
                rows -> rows.write(new MemorySink()).preserveData().blocks());
        for (Function<Dataset<Row>, Flux<?>> plan : plans) {
            ProbeSource source = ProbeSource.of(1000, 5);
            Disposable run =
                    stallAfterOne(plan.apply(Dataset.read(source).on(engine(settings -> settings.threads(threads)))));

            assertThat(source.started).as("plan %d", plans.indexOf(plan)).hasValueBetween(1, 10);
            run.dispose();
        }
    }

    @Test
    void noTaskStartsWithoutDemand() {
        ProbeSource source = ProbeSource.of(10, 5);
        StepVerifier.create(read(source).rows(), 0)
                .then(() -> Waits.until(() -> source.scanRequest.get() != null))
                .then(Waits::untilEnginesAreIdle)
                .thenCancel()
                .verify(Waits.PATIENCE);

        assertThat(source.started).hasValue(0);
    }

    @Test
    void aLimitStartsWithOneTaskAndWidensOnlyIfItMust() {
        ProbeSource enough = ProbeSource.of(1000, 20);
        ProbeSource sparse = ProbeSource.of(1000, 20);

        assertThat(ids(read(enough).limit(10))).isEqualTo(Blocks.upTo(10));
        assertThat(ids(read(sparse).filter(col("id").ge(2000)).limit(1))).containsExactly(2000L);

        assertThat(enough.started).hasValue(1);
        assertThat(sparse.started).hasValueBetween(101, 120);
    }

    @Test
    void stalledRunsHoldNoThreadAndStarveNoOther() {
        Engine engine = engine(settings -> settings.threads(1).blockRows(10).memoryBudget(500));
        List<Disposable> stalled = Stream.generate(() -> stallAfterOne(
                        Dataset.read(ProbeSource.of(9, 100)).on(engine).blocks()))
                .limit(5)
                .toList();

        assertThat(ids(Dataset.range(1000).on(engine))).hasSize(1000);
        stalled.forEach(Disposable::dispose);
    }

    @Test
    void readAheadStaysWithinTheBudget() {
        Engine engine = engine(settings -> settings.blockRows(1000).memoryBudget(200_000));
        Flux<Long> used = Dataset.range(2_000_000).on(engine).blocks().map(block -> engine.usedMemory());

        assertThat(Collections.max(Waits.list(used))).isBetween(1L, 200_000L);
    }

    @Test
    void aBlockLargerThanTheBudgetStillPasses() {
        Dataset<Row> large = Dataset.range(100_000, 2).on(engine(settings -> settings.memoryBudget(1)));

        assertThat(Waits.get(large.filter(row -> true).count())).isEqualTo(100_000);
    }

    @Test
    void largeResultsOfAFunctionEndTheirBlockEarly() {
        String large = "x".repeat(1 << 20);
        Dataset<Row> forty = Dataset.range(40);

        for (Dataset<String> made :
                List.of(forty.map(String.class, row -> large), forty.flatMap(String.class, row -> List.of(large)))) {
            assertThat(Waits.list(made.blocks().map(Block::rowCount))).containsExactly(8, 8, 8, 8, 8);
        }
    }

    @Test
    void aBlockThatHasBeenPassedOnIsNotKept() {
        List<WeakReference<Block>> passed = new CopyOnWriteArrayList<>();
        Flux<Block> blocks = Dataset.read(ProbeSource.of(3, 100))
                .on(engine())
                .write(new MemorySink().chunkRows(1))
                .preserveData()
                .blocks()
                .doOnNext(block -> passed.add(new WeakReference<>(block)));
        Disposable run = stallAfterOne(blocks);

        Waits.until(() -> {
            System.gc();
            return passed.get(0).get() == null;
        });
        run.dispose();
    }

    @Test
    void completionAndErrorCloseEverythingBeforeTheirSignal() {
        for (long badId : new long[] {-1, 0, 333}) {
            Engine engine = engine();
            ProbeSource source = ProbeSource.of(20, 50);
            List<Long> atSignal = new ArrayList<>();
            Flux<Row> rows =
                    Dataset.read(source).on(engine).require(col("id").ne(badId)).rows();

            Waits.list(rows.doOnTerminate(() -> {
                        atSignal.add((long) source.started.get() - source.closed.get());
                        atSignal.add(engine.usedMemory());
                    })
                    .onErrorComplete(ValueException.class));

            assertThat(atSignal).containsExactly(0L, 0L);
        }
    }

    @Test
    void aCancelNeitherInterruptsNorClosesAReadInProgress() {
        CountDownLatch reading = new CountDownLatch(1);
        CountDownLatch resume = new CountDownLatch(1);
        AtomicBoolean undisturbed = new AtomicBoolean();
        ProbeSource source = ProbeSource.of(1, 50);
        source.with((task, firstId) -> {
            reading.countDown();
            Waits.pass(resume);
            undisturbed.set(source.closed.get() == 0 && !Thread.currentThread().isInterrupted());
        });

        Disposable run = read(source).blocks().subscribe();
        Waits.until(() -> reading.getCount() == 0);
        run.dispose();
        Waits.untilEnginesAreIdle();
        resume.countDown();

        Waits.until(() -> source.closed.get() == 1);
        assertThat(undisturbed).isTrue();
    }

    @Test
    void racingCancelsLeakNothing() {
        Engine engine = engine(settings -> settings.blockRows(3).memoryBudget(300));
        for (int taken = 0; taken < 150; taken++) {
            ProbeSource source = ProbeSource.of(8, 10);
            MemorySink sink = new MemorySink();
            Dataset<Row> written = Dataset.read(source).on(engine).write(sink).preserveData();

            assertThat(Waits.list(written.union(written).rows().take(taken + 1L, false)))
                    .hasSize(taken + 1);

            Waits.until(() -> sink.calls().contains("abort"));
            assertThat(sink.calls()).containsOnlyOnce("abort").doesNotContain("commit");
            assertThat(source.closed).hasValue(source.started.get());
            assertThat(engine.usedMemory() + engine.usedSpill()).isZero();
        }
    }
}
