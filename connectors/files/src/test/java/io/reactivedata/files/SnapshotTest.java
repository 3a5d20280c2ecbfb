package io.reactivedata.files;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.files.Fixtures.idFile;
import static io.reactivedata.files.Fixtures.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.Job;
import io.reactivedata.Snapshot;
import io.reactivedata.block.Row;
import io.reactivedata.error.CheckpointException;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.WriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Snapshots of files that change. */
class SnapshotTest {
    @TempDir
    Path folder;

    @TempDir
    Path spill;

    @TempDir
    Path other;

    private Engine engine;
    private Dataset<Row> data;

    @BeforeEach
    void prepare() throws IOException {
        idFile(folder, "a.tsv", 1);
        idFile(folder, "b.tsv", 2);
        engine = Engine.builder().threads(1).memoryBudget(1).spillFolder(spill).build();
        data = Dataset.read(Tsv.source(folder)).on(engine);
    }

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    private static List<Long> idsOf(Dataset<Row> rows) {
        return ids(rows.rows().collectList().block());
    }

    private void loseAllPieces() throws IOException {
        for (String file : Fixtures.tree(spill)) {
            Files.delete(spill.resolve(file));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSnapshotOutlivesAChangeButIsNotRebuiltFromIt(boolean sorted) throws IOException {
        Snapshot<Row> snapshot = (sorted ? data.sort("id") : data).materialize().block();
        Path changed = idFile(folder, "b.tsv", 2000);
        assertThat(idsOf(snapshot)).containsExactly(1L, 2L);

        loseAllPieces();

        assertThatThrownBy(() -> idsOf(snapshot))
                .isInstanceOf(ReadException.class)
                .hasMessageContainingAll("Cannot rebuild the snapshot", changed + "", "changed", "new snapshot");
    }

    @Test
    void aFileThatWasAddedMattersOnlyToAWholeRebuild() throws IOException {
        Snapshot<Row> narrow = data.materialize().block();
        Snapshot<Row> sorted = data.sort("id").materialize().block();
        Path added = idFile(folder, "c.tsv", 3);

        loseAllPieces();

        assertThat(idsOf(narrow)).containsExactly(1L, 2L);
        assertThatThrownBy(() -> idsOf(sorted)).hasMessageContaining(added + " was added");
    }

    @Test
    void aCacheDoesNotMixTwoVersionsOfItsInput() throws IOException {
        Snapshot<Row> cache = data.cache();
        assertThat(idsOf(cache.limit(1))).containsExactly(1L);
        Path changed = idFile(folder, "b.tsv", 2000);

        assertThatThrownBy(() -> idsOf(cache)).hasMessageContainingAll(changed + "", "new snapshot");
    }

    @Test
    void overwritingAFolderFromItsSnapshotKeepsWhatTheSnapshotNeverSaw() throws IOException {
        Snapshot<Row> snapshot = data.materialize().block();
        idFile(folder, "c.tsv", 3);

        snapshot.withColumn("id", col("id").plus(10))
                .write(Tsv.sink(folder).mode(SaveMode.OVERWRITE))
                .execute()
                .block();

        assertThat(ids(folder)).containsExactlyInAnyOrder(11L, 12L, 3L);
    }

    @Test
    void aStaleSnapshotCannotOverwriteItsFolder() throws IOException {
        Snapshot<Row> snapshot = data.sort("id").materialize().block();
        idFile(folder, "b.tsv", 2000);

        assertThatThrownBy(() -> snapshot.write(Tsv.sink(folder).mode(SaveMode.OVERWRITE))
                        .execute()
                        .block())
                .isInstanceOf(WriteException.class)
                .hasMessageContaining("b.tsv");
        assertThat(ids(folder)).containsExactly(1L, 2000L);
    }

    private void writeWithCheckpoint(Dataset<Row> rows, String name) {
        Job.of(rows.write(Tsv.sink(other.resolve(name))))
                .checkpoint(other.resolve(name + "-checkpoint"))
                .execute()
                .block();
    }

    @Test
    void aJobWithACheckpointComputesFromTheLineageIfTheInputIsTheSame() throws IOException {
        Snapshot<Row> snapshot = data.materialize().block();

        writeWithCheckpoint(snapshot, "out");
        writeWithCheckpoint(data, "out");
        assertThat(ids(other.resolve("out"))).containsExactly(1L, 2L);

        Path changed = idFile(folder, "b.tsv", 2000);
        assertThatThrownBy(() -> writeWithCheckpoint(snapshot, "stale")).hasMessageContaining(changed + " was changed");
    }

    @Test
    void aJobWithACheckpointDoesNotRepeatTheWriteBehindASnapshot() {
        Path first = other.resolve("first");
        Snapshot<Row> written = data.write(Tsv.sink(first).mode(SaveMode.APPEND))
                .preserveData()
                .materialize()
                .block();

        assertThatThrownBy(() -> writeWithCheckpoint(written, "second"))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContaining("follows a write");
        assertThat(ids(first)).containsExactly(1L, 2L);
    }
}
