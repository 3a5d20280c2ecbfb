package io.reactivedata.spark;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.csv.Csv;
import io.reactivedata.error.FunctionException;
import io.reactivedata.error.ReadException;
import io.reactivedata.expr.SortKey;
import io.reactivedata.function.AsyncOptions;
import io.reactivedata.monitor.OperatorStats;
import io.reactivedata.monitor.RunStatus;
import io.reactivedata.monitor.TaskStatus;
import io.reactivedata.parquet.Parquet;
import io.reactivedata.spark.internal.task.Chunks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class RowsTest extends SparkFixture {
    private static final AtomicLong MOST_AT_ONCE = new AtomicLong();
    private static volatile CountDownLatch gate = new CountDownLatch(0);

    @Test
    void aStalledSubscriberStartsOnlyAFewPartitions() {
        Flux<Row> rows = range(1000, 100).filter(SparkFixture::counted).rows();

        StepVerifier.create(rows, 1)
                .expectNextCount(1)
                .then(RowsTest::untilSparkIsIdle)
                .thenCancel()
                .verify(Waits.PATIENCE);
        assertThat(CALLS.get()).isBetween(10L, 80L);
    }

    private static void untilSparkIsIdle() {
        Waits.until(() -> {
            Waits.untilEnginesAreIdle();
            return LocalSpark.context().statusTracker().getActiveJobIds().length == 0;
        });
    }

    @Test
    void aLimitComputesOnlyThePartitionsThatItNeeds() {
        assertThat(ids(range(1000, 100).filter(SparkFixture::counted).limit(25)))
                .isEqualTo(upTo(25));
        assertThat(CALLS).hasValue(50);
    }

    @Test
    void aLargePartitionComesInChunksEvenIfItIsLostOnTheWay() {
        // The ids of one block lie close together, and so travel in two bytes each.
        long rows = 6L * Chunks.CHUNK_BYTES / Short.BYTES;
        AtomicLong next = new AtomicLong();
        try (Engine engine = SparkEngine.of(LocalSpark.context())) {
            Dataset<Row> oneTask = Dataset.range(rows).concurrency(1).mapBlocks(IDS, block -> {
                CALLS.addAndGet(block.rowCount());
                return block;
            });

            Waits.get(oneTask.on(engine)
                    .blocks()
                    .doOnNext(block -> {
                        assertThat(block.row(0).getLong("id")).isEqualTo(next.get());
                        if (next.getAndAdd(block.rowCount()) == 0) {
                            untilSparkIsIdle(LocalSpark.context());
                            loseAllShuffles();
                        }
                    })
                    .then());
        }
        assertThat(next).hasValue(rows);
        assertThat(CALLS).hasValue(2 * rows);
    }

    private static void untilSparkIsIdle(JavaSparkContext context) {
        Waits.until(() -> context.statusTracker().getActiveJobIds().length == 0);
    }

    /** Does what Spark does when it loses an executor. */
    private static void loseAllShuffles() {
        ((org.apache.spark.MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker()).removeOutputsOnExecutor("driver");
    }

    @Test
    void aCancelCancelsTheJob() {
        gate = new CountDownLatch(1);
        Disposable run = range(1000, 100)
                .filter(row -> {
                    counted(row);
                    Waits.pass(gate);
                    return true;
                })
                .count()
                .subscribe();
        Waits.until(() -> CALLS.get() > 0);

        run.dispose();
        untilSparkIsIdle(LocalSpark.context());
        gate.countDown();

        Waits.until(() -> lastRun().status() == RunStatus.CANCELLED);
        assertThat(CALLS.get()).isLessThan(100);
    }

    @Test
    void theErrorOfAFunctionArrivesAsItDoesLocallyAndIsNotRetried() {
        Dataset<Row> failing = Dataset.range(40, 2).filter(row -> {
            if (row.getLong("id") == 27 && counted(row)) {
                throw new IOException("no such trip");
            }
            return true;
        });
        Throwable expected = failureOf(failing.on(local).count());

        assertThat(failureOf(failing.on(spark).count()))
                .isInstanceOf(FunctionException.class)
                .hasMessage(expected.getMessage())
                .hasRootCauseInstanceOf(IOException.class);
        assertThat(lastRun().status()).isEqualTo(RunStatus.FAILED);
        assertThat(lastRun().tasks()).anyMatch(task -> task.status() == TaskStatus.FAILED && task.number() == 1);
    }

    @Test
    void statisticsCountEachRowOnceAndShowTheAttempts() {
        Dataset<Row> rows = Dataset.read(FlakySource.failing(1, 4, 2))
                .on(spark)
                .filter(col("id").lt(250));

        assertThat(ids(rows.sort(SortKey.desc("id")))).hasSize(250);

        List<OperatorStats> operators = lastRun().operators();
        assertThat(operators).extracting(OperatorStats::rows).containsExactly(400L, 250L, 250L, 250L);
        assertThat(operators.get(0).tasks()).isEqualTo(Map.of(TaskStatus.FINISHED, 4L));
        assertThat(lastRun().tasks())
                .filteredOn(task -> task.attempt() > 1)
                .singleElement()
                .satisfies(task -> {
                    assertThat(task.number()).isEqualTo(2);
                    assertThat(task.rows()).isEqualTo(100);
                    assertThat(task.failure()).hasValue("This executor's disk is failing");
                });
    }

    @Test
    void aTaskThatFailsEveryTimeFailsTheRunWithItsOwnError() {
        assertThat(failureOf(
                        Dataset.read(FlakySource.failing(99, 2, 1)).on(spark).rows()))
                .isInstanceOf(ReadException.class)
                .hasMessage("This executor's disk is failing");
        assertThat(lastRun().tasks()).anyMatch(task -> task.status() == TaskStatus.FAILED && task.attempt() == 3);
    }

    @Test
    void aFunctionThatHoldsSomethingUnserializableIsNamedBeforeAnyJob() {
        Thread held = Thread.currentThread();
        MemorySink sink = new MemorySink();
        Dataset<Row> rows = range(10, 2).filter(SparkFixture::counted).filter(row -> held.isAlive());

        assertThat(failureOf(rows.write(sink).execute()))
                .hasMessageContainingAll("Cannot send filter(function)", "java.lang.Thread", "filter at RowsTest.java");
        assertThat(sink.calls()).isEmpty();
        assertThat(CALLS).hasValue(0);
    }

    @Test
    void whatCannotRunOnExecutorsIsRefusedWithTheReason(@TempDir Path folder) {
        assertThat(failureOf(Dataset.from(Long.class, Flux.just(1L)).on(spark).rows()))
                .hasMessageContaining("can be read only once");
        assertThat(failureOf(Dataset.read(Csv.source(folder.toString()).follow(Duration.ofSeconds(1)))
                        .on(spark)
                        .rows()))
                .hasMessageContaining("has no end");
        assertThat(failureOf(range(4, 2).repeat(5000).rows())).hasMessageContaining("at most 1000 epochs");
    }

    @Test
    void theRequestedParallelismSpreadsOneFile(@TempDir Path folder) {
        Waits.get(Dataset.range(600)
                .on(local)
                .write(Parquet.sink(folder.toString()))
                .execute());
        Dataset<Row> rows =
                Dataset.read(Parquet.source(folder.toString()), 6).on(spark).filter(SparkFixture::counted);

        assertThat(ids(rows)).isEqualTo(upTo(600));
        assertThat(lastRun().tasks()).filteredOn(task -> task.operator() == 0).hasSize(1 + 6);
    }

    @Test
    void aRateLimitHoldsForTheWholeRun() {
        AsyncOptions paced = AsyncOptions.defaults().rateLimit(1_000_000, Duration.ofSeconds(1));
        Dataset<Long> results = range(40, 4).mapAsync(Long.class, row -> Mono.just(row.getLong("id")), paced);

        assertThat(Waits.list(results.rows())).isEqualTo(upTo(40));
        assertThat(lastRun().operators().get(1).tasks()).isEqualTo(Map.of(TaskStatus.FINISHED, 1L));
    }

    @Test
    void aLimitOnConcurrencyHoldsOverAllEpochs() {
        Dataset<Row> epochs = range(2000, 2)
                .shuffle(1)
                .filter(row -> {
                    MOST_AT_ONCE.accumulateAndGet(CALLS.incrementAndGet(), Math::max);
                    return CALLS.decrementAndGet() >= 0;
                })
                .concurrency(1)
                .repeat(4);

        assertThat(Waits.get(epochs.count())).isEqualTo(8000);
        assertThat(MOST_AT_ONCE).hasValue(1);
    }

    @Test
    void theTasksOfAnExecutorSpillBeyondTheBudgetThatTheyShare() {
        long rows = 4_000_000;
        AtomicLong next = new AtomicLong(rows);
        try (Engine engine = SparkEngine.of(LocalSpark.context())) {
            Flux<Block> sorted =
                    Dataset.range(rows).on(engine).sort(SortKey.desc("id")).blocks();

            Waits.get(sorted.doOnNext(block -> {
                        assertThat(block.row(0).getLong("id")).isEqualTo(next.get() - 1);
                        next.addAndGet(-block.rowCount());
                    })
                    .then());

            assertThat(engine.runs().get(0).operators().get(1).spilledBytes()).isPositive();
        }
        assertThat(next).hasValue(0);
    }

    @Test
    void explainNamesTheCluster() {
        assertThat(Waits.get(range(4, 2).explain())).endsWith("runs on Spark at local[2,3]");
    }
}
