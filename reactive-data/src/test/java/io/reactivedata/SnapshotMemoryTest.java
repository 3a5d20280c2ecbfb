package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.Row;
import io.reactivedata.monitor.MemoryHolder;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

class SnapshotMemoryTest extends SnapshotFixture {
    private static final int MB = 1 << 20;

    /** Adds a stage that makes new columns, and notes them. */
    private static Dataset<Row> stage(Dataset<Row> input, List<WeakReference<Column>> made) {
        return input.mapBlocks(ProbeSource.SCHEMA, block -> {
            int[] rows = IntStream.range(0, block.rowCount()).toArray();
            Block copy = block.take(rows, rows.length);
            made.add(new WeakReference<>(copy.column("id")));
            return copy;
        });
    }

    private static void collectUntil(Callable<Boolean> condition) {
        Waits.until(() -> {
            System.gc();
            return condition.call();
        });
    }

    private static long alive(List<WeakReference<Column>> columns) {
        return columns.stream().filter(column -> !column.refersTo(null)).count();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lazy", "materialized", "sorted", "eager"})
    void blocksOfEarlierStagesBecomeUnreachable(String mode) {
        List<WeakReference<Column>> earlier = new CopyOnWriteArrayList<>();
        List<WeakReference<Column>> last = new CopyOnWriteArrayList<>();
        Dataset<Row> rows = read(ProbeSource.of(5, 10));
        rows = mode.equals("eager") ? rows.eager() : rows;
        for (int stage = 0; stage < 3; stage++) {
            rows = stage(mode.equals("sorted") ? rows.sort("id") : rows, earlier);
            rows = mode.equals("materialized") || mode.equals("sorted") ? Waits.get(rows.materialize()) : rows;
        }
        rows = stage(rows, last);
        rows = closing(mode.equals("eager") ? (Snapshot<Row>) rows : Waits.get(rows.materialize()));
        assertThat(ids(rows)).isEqualTo(upTo(50));
        int made = earlier.size();

        collectUntil(() -> alive(earlier) == 0);

        assertThat(made).isGreaterThanOrEqualTo(3);
        assertThat(alive(last)).isEqualTo(last.size()).isPositive();
        assertThat(ids(rows)).isEqualTo(upTo(50));
        assertThat(earlier).hasSize(made);
    }

    @Test
    void aDatasetKeepsTheSnapshotThatItStartsFrom() {
        Engine engine = spilling();
        Dataset<Row> few = Waits.get(
                        counted(Dataset.read(ProbeSource.of(5, 10)).on(engine)).materialize())
                .filter(col("id").lt(3));
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        collectUntil(() -> garbage.refersTo(null));

        assertThat(ids(few)).isEqualTo(upTo(3));
        assertThat(calls).hasValue(50);
        engine.close();
    }

    @Test
    void droppingTheLastReferenceFreesMemoryAndDisk() {
        Engine engine = engineWith(10_000);
        Snapshot<Row> snapshot =
                Waits.get(Dataset.read(ProbeSource.of(50, 10)).on(engine).materialize());
        assertThat(engine.usedSpill()).isPositive();
        assertThat(engine.usedMemory()).isPositive();
        assertThat(ids(snapshot)).hasSize(500);

        snapshot = null;

        collectUntil(() -> engine.usedMemory() == 0 && engine.usedSpill() == 0);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closingTheSnapshotOrItsEngineFreesMemoryAndDisk(boolean wholeEngine) {
        Engine engine = engineWith(10_000);
        Snapshot<Row> snapshot =
                materialize(Dataset.read(ProbeSource.of(50, 10)).on(engine));
        assertThat(engine.usedSpill()).isPositive();
        assertThat(engine.stats().holders())
                .extracting(MemoryHolder::name)
                .singleElement()
                .asString()
                .startsWith("snapshot of materialize at SnapshotFixture.java:");

        (wholeEngine ? (Runnable) engine::close : (Runnable) snapshot::close).run();

        assertThat(engine.usedMemory()).isZero();
        assertThat(engine.usedSpill()).isZero();
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClosedSnapshotIsComputedByEachRunAndKeepsNothing(boolean sorted) {
        Engine engine = engine();
        Dataset<Row> rows = counted(Dataset.read(ProbeSource.of(5, 10)).on(engine));
        Snapshot<Row> snapshot = materialize(sorted ? rows.sort("id") : rows);
        snapshot.close();

        assertThat(ids(snapshot)).isEqualTo(upTo(50));
        assertThat(ids(snapshot)).isEqualTo(upTo(50));

        assertThat(calls).hasValue(150);
        assertThat(engine.usedMemory()).isZero();
    }

    @Test
    void aRunThatIsReadingOutlastsTheClose() {
        Engine engine = spilling();
        Snapshot<Row> snapshot =
                materialize(counted(Dataset.read(ProbeSource.of(50, 10)).on(engine)));

        StepVerifier.create(snapshot.rows(), 1)
                .expectNextCount(1)
                .then(snapshot::close)
                .thenRequest(Long.MAX_VALUE)
                .expectNextCount(499)
                .expectComplete()
                .verify(Waits.PATIENCE);

        assertThat(calls).hasValue(500);
        assertThat(engine.usedSpill()).isZero();
    }

    @Test
    void aSnapshotGivesWayToRunningWork() {
        Engine engine = engine(settings -> settings.memoryBudget(16 * MB).spillFolder(folder));
        Snapshot<Row> snapshot = materialize(Dataset.range(1_000_000, 50).on(engine));
        assertThat(engine.usedSpill()).isZero();

        StepVerifier.create(
                        Dataset.read(ProbeSource.of(1, 100_000).readerBytes(12 * MB))
                                .on(engine)
                                .rows(),
                        1)
                .expectNextCount(1)
                .then(() -> Waits.until(() -> engine.usedMemory() <= 16 * MB && engine.usedSpill() > 0))
                .thenCancel()
                .verify(Waits.PATIENCE);

        assertThat(engine.usedSpill()).as("only as much as it takes").isLessThan(7 * MB);
        assertThat(Waits.get(snapshot.aggregate(sum("id")).rows().single()).get(0))
                .isEqualTo(499_999_500_000L);
        assertThat(repeatedTasks(engine)).isEmpty();
    }

    @Test
    void aSnapshotThatPassesTheSpillLimitFailsItsRun() {
        Engine engine =
                engine(settings -> settings.memoryBudget(1).spillLimit(1000).spillFolder(folder));

        assertThat(failureOf(Dataset.range(10_000).on(engine).materialize())).hasMessageContaining("spillLimit");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadTheFiles() throws IOException {
        materialize(Dataset.range(10).on(spilling()));

        for (Path file : files()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
        assertThat(files()).hasSize(2);
    }

    @Test
    void theFilesOfAKilledProcessAreSweptAndThoseOfALiveOneAreNot() throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Process other = new ProcessBuilder(
                        java.toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Keeper.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(other.inputReader().lines().anyMatch("kept"::equals)).isTrue();
            materialize(Dataset.range(10).on(spilling())).close();
            assertThat(pieceFiles()).hasSize(3);
        } finally {
            other.destroyForcibly().waitFor();
        }
        assertThat(pieceFiles()).hasSize(3);

        materialize(Dataset.range(10).on(spilling())).close();

        assertThat(folder).isEmptyDirectory();
    }

    /** Keeps a snapshot on disk until it is killed, or its parent ends. */
    static final class Keeper {
        public static void main(String[] args) throws IOException {
            Engine engine = Engine.builder()
                    .memoryBudget(1)
                    .spillFolder(Path.of(args[0]))
                    .build();
            try (Snapshot<Row> snapshot =
                    Waits.get(Dataset.range(30, 3).on(engine).materialize())) {
                System.out.println("kept");
                int unused = System.in.read();
            }
        }
    }
}
