package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Rejects;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class AdmissionTest extends EngineFixture {
    private static final int READER_BYTES = 1 << 20;

    /** Has room for the readers of two runs. */
    private final Engine engine = engine(settings -> settings.blockRows(10).memoryBudget(5 * READER_BYTES / 2));

    private Dataset<Row> heavy(ProbeSource source) {
        return Dataset.read(source.readerBytes(READER_BYTES)).on(engine);
    }

    @Test
    void runsWaitTheirTurnWhenTheirReadersDoNotFitTogether() {
        CountDownLatch resume = new CountDownLatch(1);
        ProbeSource source = ProbeSource.of(1, 50).with((task, firstId) -> Waits.pass(resume));
        Mono<Long> run = heavy(source).filter(row -> true).count();

        CompletableFuture<List<Long>> counts =
                Flux.range(0, 20).flatMap(n -> run).collectList().toFuture();
        Waits.until(() -> source.opens.get() == 20 && source.started.get() >= 2);
        Waits.untilEnginesAreIdle();
        assertThat(source.started).hasValue(2);
        resume.countDown();

        assertThat(counts.join()).hasSize(20).containsOnly(50L);
    }

    @Test
    void aStalledRunClosesItsReaderForAnotherAndGoesOnWhereItWas() {
        ProbeSource source = ProbeSource.of(1, 200).rejecting(7);
        MemorySink bad = new MemorySink();
        AtomicInteger calls = new AtomicInteger();
        Flux<Long> ids = Dataset.read(source.readerBytes(READER_BYTES))
                .on(engine)
                .onBadRows(Rejects.to(bad))
                .filter(row -> calls.incrementAndGet() > 0)
                .rows()
                .map(row -> row.getLong("id"));
        List<Long> good = Blocks.upTo(200).stream().filter(id -> id % 7 != 0).toList();

        StepVerifier.create(ids, 15)
                .expectNextSequence(good.subList(0, 15))
                .then(this::crowdOut)
                .then(() -> Waits.until(() -> source.closed.get() == 1))
                .thenRequest(Long.MAX_VALUE)
                .expectNextSequence(good.subList(15, good.size()))
                .expectComplete()
                .verify(Waits.PATIENCE);

        assertThat(source.started).hasValue(2);
        assertThat(calls).hasValue(good.size());
        assertThat(bad.committed).hasSize(200 - good.size());
    }

    /** Runs two datasets that can only finish together. */
    private void crowdOut() {
        CountDownLatch both = new CountDownLatch(2);
        Mono<Long> run = heavy(ProbeSource.of(1, 5).estimated().with((task, firstId) -> {
                    both.countDown();
                    Waits.pass(both);
                }))
                .count();
        assertThat(Waits.list(Flux.merge(run, run))).containsExactly(5L, 5L);
    }

    @Test
    void runsThatOthersWaitForDoNotQueueBehindThem() {
        Dataset<Row> inner = heavy(ProbeSource.of(1, 3).estimated());
        Mono<Long> blocking = heavy(ProbeSource.of(1, 2))
                .map(Long.class, row -> Waits.get(inner.count()))
                .count();
        Mono<Long> calling = heavy(ProbeSource.of(1, 2))
                .mapAsync(Long.class, row -> inner.count().delaySubscription(Duration.ZERO))
                .count();

        assertThat(Waits.list(Flux.merge(blocking, blocking, calling, calling))).containsExactly(2L, 2L, 2L, 2L);
    }
}
