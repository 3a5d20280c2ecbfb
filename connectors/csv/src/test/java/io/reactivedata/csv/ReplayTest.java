package io.reactivedata.csv;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.Lineage;
import io.reactivedata.Snapshot;
import io.reactivedata.block.Row;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.ReadException;
import io.reactivedata.files.SaveMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans over real files, moved and pinned. */
class ReplayTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private String at(String name) {
        return folder.resolve(name).toString();
    }

    private Dataset<Row> input() {
        return Dataset.read(Csv.source(at("in")));
    }

    private static List<Long> numbers(Dataset<Row> rows) {
        return rows.rows().map(row -> row.getLong("n")).collectList().block();
    }

    private static Lineage pinned(Dataset<Row> rows) {
        return Lineage.parse(rows.lineage().pinned().block().toJson());
    }

    @Test
    void aMovedJobReadsAndWritesAtItsNewPaths() throws IOException {
        file("elsewhere/in/a.csv", "n\n1\n-2\n3\n");
        Job job = Job.of(input().require(col("n").gt(0))
                .onBadRows(Rejects.to(Csv.sink(at("bad"))))
                .write(Csv.sink(at("out"))));
        Catalog catalog = Catalog.empty()
                .movePaths(at(""), at("elsewhere"))
                .allowConnectors("csv")
                .allowWriting(at("elsewhere"));

        Job.fromLineage(job.lineage(), catalog).execute().block();

        assertThat(numbers(Dataset.read(Csv.source(at("elsewhere/out"))))).containsExactly(1L, 3L);
        assertThat(Dataset.read(Csv.source(at("elsewhere/bad"))).count().block())
                .isOne();
        assertThat(folder.toFile().list()).containsExactly("elsewhere");
    }

    @Test
    void aPinnedReplayReadsTheSameFilesOrNamesTheOneThatDiffers() throws IOException {
        Path first = file("in/a.csv", "n\n1\n");
        file("in/b.csv", "n\n2\n");
        Lineage lineage = pinned(input());
        Dataset<Row> replay = Dataset.fromLineage(lineage);
        assertThat(numbers(replay)).containsExactly(1L, 2L);
        assertThat(replay.lineage()).isEqualTo(lineage);

        Path added = file("in/c.csv", "n\n3\n");
        assertThatThrownBy(() -> numbers(replay))
                .isInstanceOf(ReadException.class)
                .hasMessageContaining(added + " was added");
        Files.delete(added);
        file("in/a.csv", "n\n10\n");
        assertThatThrownBy(() -> numbers(replay)).hasMessageContaining(first + " was changed from 4 to 5 bytes");
        Files.delete(first);
        assertThatThrownBy(replay.count()::block).hasMessageContaining(first + " was removed");
        assertThat(numbers(Dataset.fromLineage(lineage.withoutPins()))).containsExactly(2L);
        assertThat(lineage.withoutPins()).isEqualTo(input().lineage());
    }

    @Test
    void aChangedFileIsNamedEvenIfItNoLongerOpens() throws IOException {
        Path file = file("in/a.csv", "n\n1\n");
        Dataset<Row> replay = Dataset.fromLineage(pinned(input()));

        Files.write(file, new byte[] {0x1f, (byte) 0x8b, 0, 0, 0});

        assertThatThrownBy(() -> numbers(replay))
                .isInstanceOf(ReadException.class)
                .hasMessageContaining(file.toString());
    }

    @Test
    void pinsMoveWithTheirFolder() throws IOException {
        file("in/a.csv", "n\n1\n");
        Lineage lineage = pinned(input());

        Files.move(folder.resolve("in"), folder.resolve("archive"));

        assertThat(numbers(Dataset.fromLineage(lineage, Catalog.empty().movePaths(at("in"), at("archive")))))
                .containsExactly(1L);
    }

    @Test
    void aFilterAfterLoadingDoesNotUpsetThePins() throws IOException {
        file("in/day=1/a.csv", "n\n1\n");
        file("in/day=2/a.csv", "n\n2\n");

        assertThat(numbers(
                        Dataset.fromLineage(pinned(input())).filter(col("day").eq(2))))
                .containsExactly(2L);
    }

    @Test
    void pinningAJobWritesNothingAndItsReplayKnowsItsOwnInput() throws IOException {
        file("in/a.csv", "n\n1\n2\n");
        Job job = Job.of(input().filter(col("n").gt(1)).write(Csv.sink(at("in")).mode(SaveMode.OVERWRITE)));
        Job replay = Job.fromLineage(job.lineage().pinned().block());
        assertThat(numbers(input())).containsExactly(1L, 2L);

        replay.execute().block();

        assertThat(numbers(input())).containsExactly(2L);
        assertThatThrownBy(replay.execute()::block).hasMessageContaining("a.csv was removed");
    }

    @Test
    void aSnapshotIsSeenThrough() throws IOException {
        file("in/a.csv", "n\n1\n");
        try (Snapshot<Row> snapshot = input().materialize().block()) {
            assertThat(pinned(snapshot)).isEqualTo(pinned(input()));
        }
    }
}
