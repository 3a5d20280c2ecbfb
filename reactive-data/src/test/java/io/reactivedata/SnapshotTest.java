package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Row;
import io.reactivedata.error.FunctionException;
import io.reactivedata.monitor.OperatorStats;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.util.context.Context;

class SnapshotTest extends SnapshotFixture {
    private final ProbeSource source = ProbeSource.of(10, 10);

    static Stream<UnaryOperator<Dataset<Row>>> narrowAndWide() {
        return Stream.of(rows -> rows, rows -> rows.sort("id"), rows -> rows.limit(1000));
    }

    @ParameterizedTest
    @MethodSource("narrowAndWide")
    void laterRunsStartFromWhatWasMaterialized(UnaryOperator<Dataset<Row>> shape) {
        Snapshot<Row> snapshot = materialize(shape.apply(counted(read(source))));
        assertThat(calls).hasValue(100);

        assertThat(ids(snapshot)).isEqualTo(upTo(100));
        assertThat(ids(snapshot.filter(col("id").lt(5)).select("id"))).isEqualTo(upTo(5));
        assertThat(Waits.get(snapshot.union(snapshot).count())).isEqualTo(200);
        assertThat(Waits.get(snapshot.schema())).isEqualTo(ProbeSource.SCHEMA);
        assertThat(calls).hasValue(100);
        assertThat(source.opens).hasValue(1);
    }

    @ParameterizedTest
    @MethodSource("narrowAndWide")
    void noRuleNarrowsWhatACacheKeeps(UnaryOperator<Dataset<Row>> shape) {
        Snapshot<Row> cache = closing(shape.apply(read(source)).cache());

        assertThat(ids(cache.filter(col("id").ge(98)).select("id").limit(5))).containsExactly(98L, 99L);

        assertThat(source.scanRequest.get().filters()).isEmpty();
        assertThat(Waits.list(cache.rows().map(row -> row.getString("text"))))
                .hasSize(100)
                .startsWith("row 0");
        assertThat(source.rowsRead).hasValue(100);
    }

    @Test
    void aFullRunAfterAPreviewReusesTheTasksThatFinished() {
        Engine engine = engine(settings -> settings.threads(1).blockRows(10));
        Snapshot<Row> cache = closing(counted(Dataset.read(source).on(engine)).cache());

        assertThat(Waits.get(cache.preview(5))).contains("row 4");
        assertThat(calls).hasValue(10);
        assertThat(Waits.get(cache.explain())).contains("kept: 1 of 10 pieces");

        assertThat(ids(cache)).isEqualTo(upTo(100));
        assertThat(calls).hasValue(100);
        assertThat(source.started).hasValue(10);
    }

    @Test
    void aTaskThatAPreviewCutShortIsNotTakenForFinished() {
        Snapshot<Row> cache = closing(read(ProbeSource.of(2, 1000)).cache());

        assertThat(ids(cache.limit(5))).isEqualTo(upTo(5));
        assertThat(ids(cache)).isEqualTo(upTo(2000));
    }

    @Test
    void aPreviewOfGroupsKeepsThemAll() {
        Snapshot<Row> cache =
                closing(counted(read(source)).groupBy("id").aggregate(count()).cache());

        assertThat(ids(cache.limit(1))).hasSize(1);
        assertThat(ids(cache)).containsExactlyInAnyOrderElementsOf(upTo(100));
        assertThat(calls).hasValue(100);
    }

    @Test
    void aStreamThatALimitCutShortIsNotKept() {
        Snapshot<Long> cache =
                closing(Dataset.from(Long.class, Flux.range(0, 20_000).map(Long::valueOf))
                        .on(engine())
                        .cache());

        assertThat(Waits.list(cache.limit(3).rows())).isEqualTo(upTo(3));
        assertThat(Waits.list(cache.rows())).isEqualTo(upTo(20_000));
    }

    @ParameterizedTest
    @MethodSource("narrowAndWide")
    void aRunDoesNotWaitForAnotherThatIsComputingTheSameRows(UnaryOperator<Dataset<Row>> shape) {
        CountDownLatch stuck = new CountDownLatch(1);
        CountDownLatch gate = new CountDownLatch(1);
        AtomicBoolean first = new AtomicBoolean(true);
        source.with((task, firstId) -> {
            if (task == 0 && first.getAndSet(false)) {
                stuck.countDown();
                Waits.pass(gate);
            }
        });
        Snapshot<Row> cache = closing(shape.apply(read(source)).cache());
        CompletableFuture<List<Long>> slow =
                cache.rows().map(row -> row.getLong("id")).collectList().toFuture();
        Waits.until(() -> stuck.getCount() == 0);

        assertThat(ids(cache)).isEqualTo(upTo(100));
        gate.countDown();

        assertThat(slow).succeedsWithin(Waits.PATIENCE).isEqualTo(upTo(100));
        long rowsRead = source.rowsRead.get();
        assertThat(ids(cache)).isEqualTo(upTo(100));
        assertThat(source.rowsRead).hasValue(rowsRead);
    }

    @Test
    void describingACacheComputesNothingAndShowsIt() {
        Snapshot<Row> cache = closing(counted(read(source)).cache());

        assertThat(cache.limit(1).toString()).contains("probe", "snapshot");
        assertThat(Waits.get(cache.schema())).isEqualTo(ProbeSource.SCHEMA);
        assertThat(Waits.get(cache.explain())).contains("read(probe)", "stage 2: snapshot");
        assertThat(source.started).hasValue(0);

        Waits.get(cache.count());
        assertThat(Waits.get(cache.select("id").explain()))
                .contains("read(snapshot of cache at SnapshotTest.java:", "kept: 10 of 10", "columns: [id] of 2")
                .doesNotContain("probe");
    }

    @Test
    void lineageSeesThroughSnapshots() {
        Dataset<Row> odd = Dataset.range(10).on(engine()).filter(col("id").gt(4));
        String plain = odd.lineage().toJson();

        assertThat(closing(odd.cache()).lineage().toJson()).isEqualTo(plain);
        assertThat(materialize(odd).lineage().toJson()).isEqualTo(plain);
        assertThat(ids(Dataset.fromLineage(materialize(odd).limit(2).lineage())))
                .containsExactly(5L, 6L);
    }

    @Test
    void blocksKeepTheirCutAndPositionsInMemoryAndOnDisk() {
        for (Engine engine : List.of(engine(), spilling())) {
            Dataset<Row> rows = Dataset.read(ProbeSource.of(3, 35), 7)
                    .on(engine)
                    .filter(col("id").ne(3));

            assertThat(outline(materialize(rows))).isEqualTo(outline(rows));
        }
    }

    private static List<String> outline(Dataset<Row> rows) {
        return Waits.list(rows.blocks().map((Block block) -> block.rowCount() + " at " + block.metadata()));
    }

    @Test
    void theBlocksOfOneTaskAreComputedSideBySide() {
        CyclicBarrier pair = new CyclicBarrier(2);
        Dataset<Row> rows = Dataset.read(ProbeSource.of(1, 9), 9)
                .on(engine())
                .filter(row -> row.getLong("id") < 7 || pair.await(60, TimeUnit.SECONDS) >= 0);

        assertThat(ids(materialize(rows))).isEqualTo(upTo(9));
    }

    @Test
    void aFunctionKeepsItsConcurrency() {
        AtomicInteger inside = new AtomicInteger();
        for (ProbeSource input : List.of(ProbeSource.of(40, 10), ProbeSource.of(2, 200))) {
            Dataset<Row> alone = read(input)
                    .filter(row -> {
                        boolean only = inside.incrementAndGet() == 1;
                        Thread.onSpinWait();
                        return inside.decrementAndGet() == 0 && only;
                    })
                    .concurrency(1);

            assertThat(ids(materialize(alone))).isEqualTo(upTo(400));
        }
    }

    @Test
    void theStepsBeforeASnapshotShowInTheRunThatComputesThem() {
        Engine engine = engine();
        materialize(Dataset.read(source).on(engine).filter(col("id").lt(30)));

        assertThat(engine.runs().get(0).operators())
                .filteredOn(operator -> operator.description().startsWith("filter"))
                .extracting(OperatorStats::rows)
                .containsExactly(30L);
    }

    @Test
    void anEmptySnapshotKeepsItsSchema() {
        for (Dataset<Row> none : List.of(
                read(ProbeSource.of(0, 0)),
                read(source).filter(col("id").lt(0)),
                read(source).limit(0))) {
            Snapshot<Row> snapshot = materialize(none);

            assertThat(ids(snapshot)).isEmpty();
            assertThat(Waits.get(snapshot.schema())).isEqualTo(ProbeSource.SCHEMA);
        }
    }

    @Test
    void aCancelAfterTheValueLeavesTheSnapshotOpen() {
        Snapshot<Row> snapshot = closing(
                Waits.list(counted(read(source)).materialize().flux().hide().take(1))
                        .get(0));

        assertThat(ids(snapshot)).isEqualTo(upTo(100));
        assertThat(calls).hasValue(100);
    }

    @Test
    void aCancelledMaterializeKeepsNothing() {
        Engine engine = spilling();
        CountDownLatch gate = new CountDownLatch(1);
        source.with((task, firstId) -> Waits.pass(task < 2 ? new CountDownLatch(0) : gate));
        Disposable run = Dataset.read(source).on(engine).materialize().subscribe();
        Waits.until(() -> pieceFiles().size() == 2);

        run.dispose();
        gate.countDown();

        Waits.until(() -> files().isEmpty() && engine.usedSpill() == 0);
    }

    @Test
    void aFailedMaterializeKeepsNothing() {
        Engine engine = spilling();
        Dataset<Row> failing = Dataset.read(source).on(engine).filter(row -> 1 / (row.getLong("id") - 55) < 2);

        assertThat(failureOf(failing.materialize())).isInstanceOf(FunctionException.class);
        assertThat(engine.usedSpill()).isZero();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aCacheThatFailedBeforeItsFirstRowOpensItsSourceAnew() {
        AtomicBoolean broken = new AtomicBoolean(true);
        source.with((task, firstId) -> assertThat(broken).isFalse());
        Snapshot<Row> cache = closing(read(source).cache());
        assertThat(failureOf(cache.rows())).isNotNull();

        broken.set(false);

        assertThat(ids(cache)).isEqualTo(upTo(100));
        assertThat(source.opens).hasValue(2);
    }

    @Test
    void anotherEngineReadsWhatOneKeeps() {
        Engine keeper = engine();
        Snapshot<Row> snapshot = closing(
                Waits.get(counted(Dataset.read(source)).materialize().contextWrite(Context.of(Engine.class, keeper))));

        assertThat(ids(snapshot.on(engine()))).isEqualTo(upTo(100));
        assertThat(calls).hasValue(100);
        assertThat(keeper.usedMemory()).isPositive();
    }

    @Test
    void cachesOfCachesAreFilledByOneRun() {
        Snapshot<Row> first = closing(counted(read(source)).cache());
        Snapshot<Row> second =
                closing(first.filter(col("id").lt(50)).select("id").cache());
        Snapshot<Row> third = closing(second.sort("id").cache());

        assertThat(ids(third.union(first.select("id")))).hasSize(150);
        int computed = calls.get();

        assertThat(ids(first)).isEqualTo(upTo(100));
        assertThat(ids(second)).isEqualTo(upTo(50));
        assertThat(ids(third)).isEqualTo(upTo(50));
        assertThat(calls).hasValue(computed);
    }

    @Test
    void aLongPlanCanBeKept() {
        Dataset<Row> rows = read(source);
        for (int step = 0; step < 5_000; step++) {
            rows = rows.filter(row -> true);
        }

        assertThat(ids(materialize(materialize(rows).limit(50)))).isEqualTo(upTo(50));
    }
}
