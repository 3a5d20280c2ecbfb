package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Row;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.RunStatus;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.test.publisher.TestPublisher;

class CloseTest extends EngineFixture {
    private static final Duration LONG = Duration.ofDays(1);

    private final CountDownLatch gate = new CountDownLatch(1);
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final ProbeSource gated = ProbeSource.of(3, 10).with((task, id) -> {
        threads.add(Thread.currentThread());
        Waits.pass(gate);
    });

    @Test
    void runsUnderWayDrainWhileNewOnesAreRefusedAndThenTheThreadsEnd() {
        Engine engine = engine();
        MemorySink sink = new MemorySink().on("commit", () -> threads.add(Thread.currentThread()));
        CompletableFuture<WriteSummary> written =
                Dataset.read(gated).on(engine).write(sink).execute().toFuture();
        Waits.until(() -> !threads.isEmpty());

        CompletableFuture<Void> closed = engine.closeGracefully(LONG).toFuture();
        assertThat(failureOf(Dataset.range(1).on(engine).rows()))
                .hasMessage("Cannot run on an engine that has been closed");
        assertThat(closed).isNotDone();
        gate.countDown();
        closed.join();

        assertThat(sink.ids()).hasSize(30);
        assertThat(written.join().rows()).isEqualTo(30);
        // The one that told of the close may be among them.
        Waits.until(() -> threads.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void afterTheTimeoutRunsFailAndCloseWaitsForTheirAborts() {
        Engine engine = engine(settings -> settings.closeTimeout(Duration.ofMillis(20)));
        MemorySink sink = new MemorySink().on("abort", () -> {
            threads.add(Thread.currentThread());
            Waits.pass(gate);
        });
        CompletableFuture<WriteSummary> written = Dataset.from(Long.class, Flux.never())
                .on(engine)
                .write(sink)
                .execute()
                .toFuture();
        Waits.until(() -> !sink.calls().isEmpty());

        CompletableFuture<Void> closed = CompletableFuture.runAsync(engine::close);
        Waits.until(() -> !threads.isEmpty());
        assertThat(closed).isNotDone();
        assertThat(engine.runs().get(0).status()).isEqualTo(RunStatus.ENDING);
        gate.countDown();
        closed.join();

        assertThat(sink.calls()).containsExactly("begin", "abort");
        assertThat(engine.runs().get(0).status()).isEqualTo(RunStatus.FAILED);
        assertThatThrownBy(written::join).hasMessageContaining("closed");
    }

    @Test
    void aCommitThatHasBegunOutlastsTheTimeout() {
        Engine engine = engine();
        MemorySink sink = new MemorySink().on("commit", () -> {
            threads.add(Thread.currentThread());
            Waits.pass(gate);
        });
        CompletableFuture<WriteSummary> written =
                Dataset.range(5).on(engine).write(sink).execute().toFuture();
        Waits.until(() -> !threads.isEmpty());

        CompletableFuture<Void> closed = engine.closeGracefully(Duration.ZERO).toFuture();
        Waits.untilEnginesAreIdle();
        assertThat(closed).isNotDone();
        gate.countDown();

        assertThat(written.join().rows()).isEqualTo(5);
        closed.join();
    }

    @Test
    void aDrainingRunMayStartTheRunsThatItNeeds() {
        Engine engine = engine();
        Dataset<Row> inner = Dataset.range(2).on(engine);
        CompletableFuture<List<Long>> counts = Dataset.read(gated)
                .on(engine)
                .mapAsync(Long.class, row -> inner.count())
                .map(Long.class, count -> count + Waits.get(inner.count()))
                .rows()
                .collectList()
                .toFuture();

        CompletableFuture<Void> closed = engine.closeGracefully(LONG).toFuture();
        gate.countDown();

        assertThat(counts.join()).hasSize(30).containsOnly(4L);
        closed.join();
    }

    @Test
    void anEngineCanBeClosedFromItsOwnThreadsAndFromAnEventLoop() {
        Engine fromWorker = engine();
        Engine fromSubscriber = engine();
        Engine fromLoop = engine();

        assertThat(ids(Dataset.range(3).on(fromWorker).filter(row -> {
                    fromWorker.close(LONG);
                    return true;
                })))
                .hasSize(3);
        assertThat(Waits.list(Dataset.range(3).on(fromSubscriber).rows().doOnNext(row -> fromSubscriber.close(LONG))))
                .hasSize(3);
        CompletableFuture<Long> count =
                Dataset.read(gated).on(fromLoop).rows().count().toFuture();
        Waits.get(Mono.fromRunnable(() -> fromLoop.close(LONG)).subscribeOn(Schedulers.parallel()));
        gate.countDown();

        assertThat(count.join()).isEqualTo(30);
        Stream.of(fromWorker, fromSubscriber, fromLoop)
                .forEach(engine -> assertThat(
                                failureOf(Dataset.range(1).on(engine).rows()))
                        .hasMessageContaining("closed"));
    }

    @Test
    void anInterruptEndsTheDrainingAndIsKept() {
        Engine engine = engine();
        CompletableFuture<Long> count =
                Dataset.from(Long.class, Flux.never()).on(engine).count().toFuture();

        Thread.currentThread().interrupt();
        engine.close(LONG);

        assertThat(Thread.interrupted()).isTrue();
        assertThatThrownBy(count::join).hasMessageContaining("closed");
    }

    @Test
    void callbacksThatComeAfterTheCloseAreHarmless() {
        Engine engine = engine();
        TestPublisher<Long> late = TestPublisher.createNoncompliant(TestPublisher.Violation.DEFER_CANCELLATION);
        MemorySink sink = new MemorySink();
        CompletableFuture<WriteSummary> written = Dataset.range(1)
                .on(engine)
                .mapAsync(Long.class, row -> late.mono())
                .write(sink)
                .execute()
                .toFuture();
        Waits.until(late::wasRequested);
        engine.close(Duration.ZERO);
        RunStats ended = engine.runs().get(0);

        late.emit(1L);
        engine.close();

        assertThatThrownBy(written::join).hasMessageContaining("closed");
        assertThat(sink.calls()).containsExactly("begin", "abort");
        assertThat(engine.runs()).containsExactly(ended);
    }

    @Test
    void theDefaultEngineOutlivesAClose() {
        Engine.defaultEngine().close();
        Waits.get(Engine.defaultEngine().closeGracefully());

        assertThat(Waits.get(Dataset.range(3).count())).isEqualTo(3);
    }
}
