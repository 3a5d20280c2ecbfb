package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.error.FunctionException;
import io.reactivedata.error.ValueException;
import io.reactivedata.function.BatchSize;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class StreamingSplitTest extends EngineFixture {
    private static Mono<List<Long>> all(Dataset<Row> share) {
        return share.rows().map(row -> row.getLong("id")).collectList();
    }

    private static List<Long> every(int step, long from, long end) {
        return LongStream.iterate(from, id -> id < end, id -> id + step).boxed().toList();
    }

    @Test
    void eachConsumerGetsItsShareOfOneRead() {
        ProbeSource source = ProbeSource.of(5, 20);
        Mono<List<List<Long>>> split = read(source).streamingSplit(3, (index, share) -> all(share));
        assertThat(source.opens).hasValue(0);

        assertThat(Waits.get(split)).containsExactly(every(3, 0, 100), every(3, 1, 100), every(3, 2, 100));
        assertThat(source.rowsRead).hasValue(100);
        assertThat(Waits.get(split)).hasSize(3);
        assertThat(source.rowsRead).hasValue(200);
    }

    @Test
    void consumersMayBlockAndGoInStepOnOneWorker() {
        CyclicBarrier step = new CyclicBarrier(4);
        Dataset<Row> batches = Dataset.range(1010)
                .on(engine(settings -> settings.threads(1).memoryBudget(1)))
                .rebatch(BatchSize.of(4 * 5).dropLast());

        List<Integer> steps = Waits.get(batches.streamingSplit(4, (index, share) -> {
            int taken = 0;
            for (Block batch : share.blocks().toIterable(1)) {
                assertThat(batch.rowCount()).isEqualTo(5);
                step.await(Waits.PATIENCE.toSeconds(), TimeUnit.SECONDS);
                taken++;
            }
            return Mono.just(taken);
        }));

        assertThat(steps).containsExactly(50, 50, 50, 50);
    }

    @Test
    void aStalledConsumerHoldsBackTheReadAndLosesNothing() {
        ProbeSource source = ProbeSource.of(200, 10);
        Sinks.Empty<Void> gate = Sinks.empty();
        CountDownLatch stalled = new CountDownLatch(1);
        CompletableFuture<List<Long>> counts = read(source)
                .streamingSplit(2, (index, share) -> {
                    if (index == 0) {
                        Waits.pass(stalled);
                        return share.count();
                    }
                    return share.blocks()
                            .doOnNext(block -> stalled.countDown())
                            .concatMap(block -> gate.asMono().thenReturn(block), 0)
                            .reduce(0L, (rows, block) -> rows + block.rowCount());
                })
                .toFuture();

        Waits.until(() -> stalled.getCount() == 0);
        Waits.untilEnginesAreIdle();
        assertThat(source.rowsRead).hasValueLessThan(1000);

        gate.tryEmitEmpty().orThrow();
        assertThat(Waits.get(Mono.fromFuture(counts))).containsExactly(1000L, 1000L);
    }

    @Test
    void theShareOfALateConsumerWaitsOnDisk() {
        Engine tight = engine(settings -> settings.memoryBudget(1).blockRows(10));
        Sinks.Empty<Void> firstDone = Sinks.empty();
        AtomicLong spilled = new AtomicLong();

        List<List<Long>> shares = Waits.get(Dataset.range(200)
                .on(tight)
                .streamingSplit(
                        2,
                        (index, share) -> index == 1
                                ? firstDone.asMono().then(all(share))
                                : all(share).doOnSuccess(ids -> {
                                    spilled.set(tight.usedSpill());
                                    firstDone.tryEmitEmpty().orThrow();
                                })));

        assertThat(shares).containsExactly(every(2, 0, 200), every(2, 1, 200));
        assertThat(spilled).hasPositiveValue();
    }

    @Test
    void aConsumerThatStopsEarlyGivesUpOnlyItsOwnRows() {
        MemorySink sink = new MemorySink();
        Dataset<Row> written = read(ProbeSource.of(30, 10)).write(sink).preserveData();

        assertThat(Waits.get(written.streamingSplit(3, (index, share) -> switch (index) {
                    case 0 -> share.rows().next().map(row -> List.of(row.getLong("id")));
                    case 1 -> Mono.just(List.<Long>of());
                    default -> all(share);
                })))
                .containsExactly(List.of(0L), List.of(), every(3, 2, 300));
        assertThat(sink.ids()).isEqualTo(Blocks.upTo(300));
    }

    @Test
    void theReadEndsWhenAllConsumersHaveButAWriteIsFinished() {
        MemorySink sink = new MemorySink();

        assertThat(Waits.get(Dataset.range(Long.MAX_VALUE)
                        .on(engine())
                        .streamingSplit(2, (index, share) -> all(share.limit(2)))))
                .containsExactly(List.of(0L, 2L), List.of(1L, 3L));
        Waits.get(read(ProbeSource.of(30, 10))
                .write(sink)
                .preserveData()
                .streamingSplit(2, (index, share) -> Mono.empty()));
        assertThat(sink.ids()).isEqualTo(Blocks.upTo(300));
    }

    @Test
    void aConsumerThatFailsEndsTheOthersAndAbortsTheWrites() {
        MemorySink sink = new MemorySink();
        IOException broken = new IOException("out of devices");
        CountDownLatch reading = new CountDownLatch(1);
        AtomicReference<Throwable> seen = new AtomicReference<>();
        Dataset<Row> open =
                Dataset.from(Blocks.IDS, Flux.just(Blocks.ofIds(1).row(0)).concatWith(Flux.never()));

        Throwable failure =
                failureOf(open.on(engine()).write(sink).preserveData().streamingSplit(2, (index, share) -> {
                    if (index == 1) {
                        Waits.pass(reading);
                        throw broken;
                    }
                    return Mono.just(Waits.get(share.rows()
                            .doOnNext(row -> reading.countDown())
                            .doOnError(seen::set)
                            .count()));
                }));

        assertThat(failure)
                .isInstanceOf(FunctionException.class)
                .hasCause(broken)
                .hasMessageContaining("streamingSplit at StreamingSplitTest.java");
        assertThat(seen.get()).hasMessageContaining("Cannot read a share after the split");
        assertThat(sink.calls()).contains("abort").doesNotContain("commit");
    }

    @Test
    void aFailedInputFailsTheSplitEvenIfItsConsumersRecover() {
        MemorySink sink = new MemorySink();
        Dataset<Row> failing = read(ProbeSource.of(3, 10))
                .write(sink)
                .preserveData()
                .require(col("id").lt(25));

        assertThat(failureOf(failing.streamingSplit(
                        2, (index, share) -> share.count().onErrorReturn(-1L))))
                .isInstanceOf(ValueException.class);
        assertThat(sink.calls()).contains("abort").doesNotContain("commit");
    }

    @Test
    void aCancelReachesTheConsumersAndTheSource() {
        ProbeSource source = ProbeSource.of(100, 10);
        AtomicInteger waiting = new AtomicInteger();
        Disposable run = read(source)
                .streamingSplit(
                        2,
                        (index, share) -> share.blocks()
                                .concatMap(
                                        block -> Mono.never()
                                                .doOnSubscribe(subscription -> waiting.incrementAndGet())
                                                .doOnCancel(waiting::decrementAndGet),
                                        0)
                                .then())
                .subscribe();
        Waits.until(() -> waiting.get() == 2);

        run.dispose();

        Waits.until(() -> waiting.get() == 0 && source.closed.get() == source.started.get());
        assertThat(source.rowsRead).hasValueLessThan(1000);
    }

    @Test
    void aShareCanBeReadOnlyOnceAndOnlyWhileItsConsumerWorks() {
        Dataset<Row> rows = Dataset.range(10).on(engine());

        assertThat(failureOf(
                        rows.streamingSplit(1, (index, share) -> share.count().then(share.count()))))
                .hasMessageContaining("Cannot read a share twice");
        assertThat(failureOf(Waits.get(rows.streamingSplit(1, (index, share) -> Mono.just(share)))
                        .get(0)
                        .rows()))
                .hasMessageContaining("Cannot read a share");
    }
}
