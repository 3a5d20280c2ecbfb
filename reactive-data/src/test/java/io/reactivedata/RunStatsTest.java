package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.Expressions;
import io.reactivedata.monitor.MemoryHolder;
import io.reactivedata.monitor.OperatorStats;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.RunStatus;
import io.reactivedata.monitor.TaskStats;
import io.reactivedata.monitor.TaskStatus;
import io.reactivedata.monitor.WriteStats;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.test.StepVerifier;

class RunStatsTest extends EngineFixture {
    private static RunStats latest(Engine engine) {
        return engine.runs().get(0);
    }

    private static OperatorStats operator(RunStats run, String name) {
        return run.operators().stream()
                .filter(operator -> operator.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static RunStats when(Engine engine, Predicate<RunStats> condition) {
        AtomicReference<RunStats> seen = new AtomicReference<>();
        Waits.until(() -> engine.runs().stream()
                .filter(condition)
                .peek(seen::set)
                .findFirst()
                .isPresent());
        return seen.get();
    }

    @Test
    void eachOperatorOfAFusedStageHasItsOwnRowsAndTime() {
        Engine engine = engine(settings -> settings.threads(2).blockRows(10));
        Waits.list(Dataset.read(ProbeSource.of(4, 25))
                .on(engine)
                .filter(col("id").lt(40))
                .flatMap(Long.class, row -> List.of(1L, 2L, 3L))
                .mapBlocks(Schema.of("value", DataType.LONG), block -> {
                    Thread.sleep(5);
                    return block;
                })
                .rows());

        RunStats run = latest(engine);
        assertThat(run.status()).isEqualTo(RunStatus.FINISHED);
        assertThat(run.operators())
                .extracting(OperatorStats::name, OperatorStats::rows, OperatorStats::stage, OperatorStats::inputs)
                .containsExactly(
                        tuple("read", 100L, 0, List.of()),
                        tuple("filter", 40L, 0, List.of(0)),
                        tuple("flatMap", 120L, 0, List.of(1)),
                        tuple("mapBlocks", 120L, 0, List.of(2)),
                        tuple("rows", 120L, 4, List.of(3)));
        assertThat(operator(run, "flatMap").bytes()).isEqualTo(120 * 8);
        assertThat(operator(run, "filter").site()).matches("filter at RunStatsTest.java:\\d+");
        assertThat(run.tasks().get(0).site()).matches("read at RunStatsTest.java:\\d+");
        assertThat(operator(run, "mapBlocks").time()).isGreaterThanOrEqualTo(Duration.ofMillis(12 * 5));
        // Two workers cannot have worked longer, so no moment is charged twice.
        assertThat(run.operators().stream().limit(4).map(OperatorStats::time).reduce(Duration.ZERO, Duration::plus))
                .isLessThan(run.elapsed().multipliedBy(3));
        assertThat(operator(run, "read").tasks()).isEqualTo(Map.of(TaskStatus.FINISHED, 4L));
    }

    @Test
    void operatorsFormTheGraphOfForksJoinsAndUnions() {
        Engine engine = engine();
        Dataset<Row> ids = Dataset.range(30).on(engine);
        Waits.list(ids.union(ids.limit(5))
                .join(Dataset.range(10), "id")
                .groupBy("id")
                .aggregate(Expressions.count())
                .blocks());

        RunStats run = latest(engine);
        OperatorStats union = operator(run, "union");
        OperatorStats join = operator(run, "inner join");
        assertThat(union.inputs()).containsExactly(0, operator(run, "limit").id());
        assertThat(operator(run, "limit").inputs()).containsExactly(0);
        assertThat(join.inputs()).hasSize(2).startsWith(union.id());
        assertThat(List.of(run.rowsRead(), union.rows(), join.rows())).containsExactly(40L, 35L, 15L);
        assertThat(run.operators().get(run.operators().size() - 1).rows()).isEqualTo(10);
    }

    @Test
    void tasksShowTheirStatusAndEstimatesGiveWayToCounts() {
        Engine engine = engine(settings -> settings.threads(1));
        CountDownLatch gate = new CountDownLatch(1);
        ProbeSource source = ProbeSource.of(50, 100).estimated().with((task, id) -> {
            if (task == 1) {
                Waits.pass(gate);
            }
        });
        CompletableFuture<Long> count = Dataset.read(source).on(engine).count().toFuture();

        RunStats live =
                when(engine, run -> run.tasks().size() > 1 && run.tasks().get(1).status() == TaskStatus.RUNNING);
        assertThat(live.tasks().subList(0, 3))
                .extracting(TaskStats::status, TaskStats::rows, TaskStats::estimated, TaskStats::attempt)
                .containsExactly(
                        tuple(TaskStatus.FINISHED, 100L, false, 1),
                        tuple(TaskStatus.RUNNING, 110L, true, 1),
                        tuple(TaskStatus.WAITING, 110L, true, 1));
        assertThat(latest(engine).expectedRows()).hasValue(100 + 49 * 110);
        assertThat(operator(latest(engine), "read").tasks(TaskStatus.WAITING)).isEqualTo(48);
        gate.countDown();

        assertThat(count.join()).isEqualTo(5_000);
        assertThat(latest(engine).expectedRows()).hasValue(5_000);
    }

    @Test
    void aTaskIsScheduledWhileAllWorkersAreBusy() {
        Engine engine = engine(settings -> settings.threads(1));
        CountDownLatch gate = new CountDownLatch(1);
        ProbeSource source = ProbeSource.of(2, 1).with((task, id) -> Waits.pass(gate));
        Dataset.read(source).on(engine).concurrency(2).blocks().subscribe();

        when(
                engine,
                run -> run.tasks().stream()
                        .map(TaskStats::status)
                        .toList()
                        .equals(List.of(TaskStatus.RUNNING, TaskStatus.SCHEDULED)));
        gate.countDown();
    }

    @Test
    void aFailureShowsOnItsTaskAndItsRun() {
        Engine engine = engine();
        failureOf(Dataset.read(ProbeSource.of(30, 10).with((task, id) -> {
                    if (task == 2) {
                        throw new IOException("a bad disk");
                    }
                }))
                .on(engine)
                .rows());

        RunStats run = latest(engine);
        assertThat(run.status()).isEqualTo(RunStatus.FAILED);
        assertThat(run.failure().orElseThrow()).contains("a bad disk");
        assertThat(run.tasks().get(2).status()).isEqualTo(TaskStatus.FAILED);
        assertThat(run.tasks().get(2).failure().orElseThrow()).contains("a bad disk");
        assertThat(run.tasks()).allMatch(task -> task.status().hasEnded());
        assertThat(operator(run, "read").tasks().values().stream()
                        .mapToLong(count -> count)
                        .sum())
                .isEqualTo(30);
    }

    @Test
    void aStalledSubscriberShowsAsHeldByDemandAndAsAHolderOfMemory() {
        Engine engine = engine();
        StepVerifier.create(
                        Dataset.read(ProbeSource.of(20, 100).readerBytes(1_000))
                                .on(engine)
                                .blocks(),
                        1)
                .expectNextCount(1)
                .then(() -> {
                    Waits.untilEnginesAreIdle();
                    Duration held = operator(latest(engine), "read").heldByDemand();
                    when(
                            engine,
                            run -> operator(run, "read")
                                            .heldByDemand()
                                            .minus(held)
                                            .toMillis()
                                    > 10);
                    assertThat(operator(latest(engine), "read").heldByMemory()).isZero();
                    assertThat(engine.stats().holders())
                            .containsExactly(new MemoryHolder(
                                    "read(probe)", OptionalLong.of(1), OptionalInt.of(0), engine.usedMemory()));
                })
                .thenCancel()
                .verify(Waits.PATIENCE);

        RunStats ended = when(engine, run -> run.status() == RunStatus.CANCELLED);
        assertThat(ended.peakMemory()).isGreaterThan(1_000);
        assertThat(engine.stats().holders()).isEmpty();
    }

    @Test
    void nothingIsHeldBackOnceItsRunHasFailed() throws InterruptedException {
        Engine engine = engine();
        MemorySink failing = new MemorySink().chunkRows(10).failing("encode", new IOException("full"));
        MemorySink slow = new MemorySink().chunkRows(10).on("encode", () -> Thread.sleep(20));
        failureOf(Job.of(
                        Dataset.range(10_000).on(engine).write(slow),
                        Dataset.range(100).write(failing))
                .execute());

        // A clock that still ran would pass the run's own by now.
        Thread.sleep(200);

        RunStats run = latest(engine);
        assertThat(run.operators()).allMatch(operator -> operator.heldByDemand().compareTo(run.elapsed()) <= 0);
    }

    @Test
    void aTightBudgetShowsAsHeldByMemory() {
        Engine engine = engine(settings -> settings.threads(4).memoryBudget(10_000));
        CountDownLatch gate = new CountDownLatch(1);
        ProbeSource source = ProbeSource.of(4, 10).readerBytes(6_000).with((task, id) -> Waits.pass(gate));
        IntStream.range(0, 3)
                .forEach(run -> Dataset.read(source).on(engine).blocks().subscribe());

        when(
                engine,
                run -> run.operators().stream()
                        .anyMatch(read -> read.heldByMemory().toMillis() > 10));
        when(engine, run -> run.status() == RunStatus.QUEUED && !run.queued().isZero());
        Waits.until(() -> engine.stats().queuedRuns() == 1);
        gate.countDown();
    }

    @Test
    void spillAndMemoryAreChargedToTheOperatorThatNeedsThem() {
        Engine engine = engine(settings -> settings.memoryBudget(100_000).blockRows(1_000));
        Waits.list(Dataset.range(50_000)
                .on(engine)
                .withColumn("down", col("id").times(-1))
                .sort("down")
                .blocks());

        OperatorStats sort = operator(latest(engine), "sort");
        assertThat(sort.rows()).isEqualTo(50_000);
        assertThat(sort.spilledBytes()).isPositive().isEqualTo(latest(engine).spilledBytes());
        assertThat(sort.peakMemory()).isPositive();
        assertThat(sort.tasks(TaskStatus.FINISHED)).isGreaterThan(1);
    }

    @Test
    void aRetriedReadShowsItsAttemptAndCountsItsRowsOnce() {
        Engine engine = engine(settings -> settings.blockRows(10).readRetries(3, Duration.ofMillis(1)));
        AtomicBoolean failed = new AtomicBoolean();
        ProbeSource source = ProbeSource.of(300, 20).with((task, id) -> {
            if (id == 30 && !failed.getAndSet(true)) {
                throw new SocketException("reset");
            }
        });
        Waits.list(Dataset.read(source).on(engine).blocks());

        TaskStats retried = latest(engine).tasks().get(0);
        assertThat(List.of(retried.number(), retried.attempt(), retried.rows(), retried.status()))
                .containsExactly(1L, 2, 20L, TaskStatus.FINISHED);
        assertThat(retried.failure().orElseThrow()).contains("reset");
        assertThat(operator(latest(engine), "read").retries()).isEqualTo(1);
    }

    @Test
    void writesShowTheirPartsAndOutcome() {
        Engine engine = engine();
        WriteSummary summary = Waits.get(Dataset.range(25)
                .on(engine)
                .write(new MemorySink().chunkRows(10))
                .execute());
        WriteStats committed = latest(engine).writes().get(0);
        failureOf(Dataset.range(25)
                .on(engine)
                .write(new MemorySink().failing("finish", new IOException("full")))
                .execute());

        assertThat(committed.outcome()).isEqualTo(WriteStats.Outcome.COMMITTED);
        assertThat(List.of(committed.rows(), committed.bytes())).containsExactly(25L, summary.bytes());
        assertThat(committed.latestParts()).hasSize((int) committed.parts()).isNotEmpty();
        assertThat(latest(engine).writes().get(0).outcome()).isEqualTo(WriteStats.Outcome.ABORTED);
    }

    @Test
    void aNameFindsItsRunAndQuestionsAreNoRuns() {
        Engine engine = engine();
        Dataset<Row> inner = Dataset.range(3).on(engine);
        Dataset<Long> outer = Dataset.range(1).on(engine).mapAsync(Long.class, row -> inner.count());
        Waits.list(outer.rows().contextWrite(Runs.named("outer")));
        Waits.get(outer.schema());
        Waits.get(outer.explain());

        assertThat(engine.runs()).extracting(RunStats::name).containsExactly("rows", "outer");
        RunStats found = engine.latestRun("outer").orElseThrow();
        assertThat(found.rowsRead()).isEqualTo(1);
        assertThat(engine.run(found.id())).contains(found);
        assertThat(engine.latestRun("other")).isEmpty();
    }

    @Test
    void theLineageOfARunIsKnownWhileItRunsAndIsKeptOnlyOnRequest() {
        Engine engine = engine();
        Dataset<Row> some = Dataset.range(100).on(engine).filter(col("id").gt(3));
        StepVerifier.create(some.rows(), 1)
                .expectNextCount(1)
                .then(() -> assertThat(engine.lineageOf(1)).contains(some.lineage()))
                .thenRequest(100)
                .expectNextCount(95)
                .verifyComplete();
        engine.keepLineage();
        try (Snapshot<Row> cached = some.cache()) {
            Waits.list(cached.rows());
        }
        Waits.list(some.filter(row -> true).rows());

        assertThat(LongStream.of(1, 2, 3, 4).mapToObj(engine::lineageOf))
                .containsExactly(Optional.empty(), Optional.of(some.lineage()), Optional.empty(), Optional.empty());
    }

    @Test
    void secretsInDescriptionsAndErrorsAreHidden() {
        Engine engine = engine();
        String address = "https://ada:hunter2@example.invalid/rows";
        failureOf(Dataset.range(1)
                .on(engine)
                .write(new MemorySink(address, new CopyOnWriteArrayList<>()).failing("encode", new IOException("no")))
                .execute());

        assertThat(latest(engine).toString()).contains("example.invalid").doesNotContain("hunter2");
    }

    @Test
    void theHistoryIsBoundedInRunsAndTasks() {
        Engine engine = engine(settings -> settings.history(3));
        IntStream.range(0, 4)
                .forEach(run -> Waits.get(Dataset.range(1).on(engine).count()));
        Waits.list(Dataset.read(ProbeSource.of(3_000, 1)).on(engine).blocks());

        assertThat(engine.runs()).extracting(RunStats::id).containsExactly(5L, 4L, 3L);
        assertThat(latest(engine).tasks()).hasSize(100);
        assertThat(operator(latest(engine), "read").tasks(TaskStatus.FINISHED)).isEqualTo(3_000);
    }

    @Test
    void theHistoryKeepsNoBlockSourceOrCapturedData() {
        Engine engine = engine();
        List<WeakReference<Object>> references = failedRunOn(engine);

        Waits.until(() -> {
            System.gc();
            return references.stream().allMatch(reference -> reference.get() == null);
        });
        assertThat(operator(latest(engine), "read").description()).isEqualTo("read(probe)");
    }

    private static List<WeakReference<Object>> failedRunOn(Engine engine) {
        List<WeakReference<Object>> references = new CopyOnWriteArrayList<>();
        ProbeSource source = ProbeSource.of(3, 10);
        MemorySink sink = new MemorySink();
        IOException captured = new IOException("captured");
        Stream.of(source, sink, captured).forEach(object -> references.add(new WeakReference<>(object)));
        failureOf(Dataset.read(source)
                .on(engine)
                .mapBlocks(ProbeSource.SCHEMA, block -> {
                    references.add(new WeakReference<>(block));
                    throw captured;
                })
                .write(sink)
                .execute());
        return references;
    }
}
