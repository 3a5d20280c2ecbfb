package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.FunctionException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.function.BatchMapper;
import io.reactivedata.function.BatchSize;
import io.reactivedata.function.BlockFunction;
import io.reactivedata.testing.Blocks;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.Disposable;

class MapBatchesTest extends EngineFixture {
    private static final BatchSize TEN = BatchSize.of(10);

    private final AtomicInteger opened = new AtomicInteger();
    private final AtomicInteger closed = new AtomicInteger();
    private final AtomicInteger misuses = new AtomicInteger();

    /** Counts each call that overlaps another, or follows the close. */
    private class Model implements BatchMapper {
        private final BlockFunction function;
        private final AtomicBoolean taken = new AtomicBoolean();

        Model(BlockFunction function) {
            this.function = function;
            opened.incrementAndGet();
        }

        @Override
        public Block apply(Block batch) throws Exception {
            take();
            try {
                return function.apply(batch);
            } finally {
                taken.set(false);
            }
        }

        @Override
        public void close() throws IOException {
            take();
            closed.incrementAndGet();
        }

        private void take() {
            if (taken.getAndSet(true)) {
                misuses.incrementAndGet();
            }
        }
    }

    private Dataset<Row> scored(long rows, BlockFunction function) {
        return Dataset.range(rows).on(engine()).mapBatches(Blocks.IDS, TEN, () -> new Model(function));
    }

    private void assertAllClosed() {
        assertThat(opened).hasPositiveValue().hasValue(closed.get());
        assertThat(misuses).hasValue(0);
    }

    @ParameterizedTest
    @EnumSource
    void batchesHaveTheExactSizeWhateverTheBlocks(KeyedFixture.Setting setting) {
        Dataset<Row> rows = Dataset.read(new ProbeSource(List.of(3, 0, 70, 1, 26)))
                .on(engine(setting.engine))
                .select("id");
        BlockFunction size = batch -> Blocks.ofIds(batch.rowCount());

        assertThat(ids(rows.mapBatches(Blocks.IDS, BatchSize.of(32), size))).containsExactly(32L, 32L, 32L, 4L);
        assertThat(ids(rows.mapBatches(Blocks.IDS, BatchSize.of(32).dropLast(), size)))
                .containsExactly(32L, 32L, 32L);
        assertThat(ids(rows.mapBatches(Blocks.IDS, BatchSize.of(7), batch -> batch)))
                .isEqualTo(Blocks.upTo(100));
        assertThat(Waits.list(rows.mapBatches(Blocks.IDS, TEN, batch -> batch.slice(0, 0))
                        .blocks()))
                .isEmpty();
    }

    @Test
    void asManyModelsAsTheConcurrencyWorkAtOnceAndAreClosedBeforeTheEnd() {
        CyclicBarrier together = new CyclicBarrier(3);
        Dataset<Row> scores = scored(300, batch -> {
                    together.await(Waits.PATIENCE.toSeconds(), TimeUnit.SECONDS);
                    return batch;
                })
                .concurrency(3);

        assertThat(Waits.get(scores.count())).isEqualTo(300);
        assertThat(opened).hasValue(3);
        assertAllClosed();
    }

    @Test
    void aModelServesAllEpochs() {
        Dataset<Row> epochs = Dataset.range(25)
                .on(engine())
                .shuffle(1)
                .mapBatches(Blocks.IDS, TEN.dropLast(), () -> new Model(batch -> batch))
                .concurrency(1)
                .repeat(4);

        assertThat(ids(epochs)).hasSize(80);
        assertThat(opened).hasValue(1);
        assertAllClosed();
    }

    @Test
    void nothingIsOpenedWithoutABatch() {
        assertThat(Waits.get(scored(50, batch -> batch).explain())).contains("mapBatches(", "10 rows)");
        assertThat(ids(scored(0, batch -> batch))).isEmpty();
        assertThat(opened).hasValue(0);
    }

    @Test
    void modelsAreClosedBeforeAnError() {
        for (Throwable thrown : List.of(new IOException("no answer"), new OutOfMemoryError("no device memory"))) {
            Throwable failure = failureOf(scored(500, batch -> {
                        if (batch.row(0).getLong("id") < 200) {
                            return batch;
                        } else if (thrown instanceof Error error) {
                            throw error;
                        }
                        throw (Exception) thrown;
                    })
                    .rows());

            assertThat(failure)
                    .isInstanceOf(FunctionException.class)
                    .hasCause(thrown)
                    .hasMessageContaining("mapBatches at MapBatchesTest.java");
            assertAllClosed();
        }
    }

    @Test
    void aCancelClosesAModelOnlyAfterItsBatch() {
        CountDownLatch gate = new CountDownLatch(1);
        AtomicInteger busy = new AtomicInteger();
        Disposable run = scored(500, batch -> {
                    busy.incrementAndGet();
                    Waits.pass(gate);
                    return batch;
                })
                .rows()
                .subscribe();
        Waits.until(() -> busy.get() > 0);

        run.dispose();
        Waits.untilEnginesAreIdle();
        assertThat(closed).hasValue(0);

        gate.countDown();
        Waits.until(() -> closed.get() == opened.get());
        assertAllClosed();
    }

    @Test
    void aModelThatCannotBeOpenedFailsTheRunAndTheOthersAreClosed() {
        CountDownLatch refused = new CountDownLatch(1);
        AtomicBoolean first = new AtomicBoolean(true);
        BatchMapper.Opener once = () -> {
            if (!first.getAndSet(false)) {
                refused.countDown();
                throw new IOException("no second device");
            }
            Waits.pass(refused);
            return new Model(batch -> batch);
        };

        assertThat(failureOf(Dataset.range(100)
                        .on(engine())
                        .mapBatches(Blocks.IDS, TEN, once)
                        .rows()))
                .hasMessageContaining("no second device");
        assertAllClosed();
    }

    @Test
    void aModelThatCannotBeClosedAbortsTheWrites() {
        MemorySink sink = new MemorySink();
        BatchMapper.Opener leaky = () -> new Model(batch -> batch) {
            @Override
            public void close() throws IOException {
                super.close();
                throw new IOException("unflushed");
            }
        };

        assertThat(failureOf(Dataset.range(100)
                        .on(engine())
                        .mapBatches(Blocks.IDS, TEN, leaky)
                        .write(sink)
                        .execute()))
                .isInstanceOf(FunctionException.class)
                .hasMessageContaining("Cannot close the mapper: java.io.IOException: unflushed");
        assertThat(sink.calls()).contains("abort").doesNotContain("commit");
        assertAllClosed();
    }

    @Test
    void aResultMustHaveTheDeclaredSchema() {
        assertThat(failureOf(Dataset.range(5)
                        .mapBatches(Schema.of("score", DataType.FLOAT), TEN, batch -> batch)
                        .rows()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("was declared");
        assertThatThrownBy(() -> BatchSize.of(0)).hasMessageContaining("0 rows in a batch");
    }
}
