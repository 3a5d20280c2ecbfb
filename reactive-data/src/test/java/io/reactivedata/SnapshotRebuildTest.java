package io.reactivedata;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.expr.Expressions.count;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ReadException;
import io.reactivedata.monitor.TaskStatus;
import io.reactivedata.testing.LogSource;
import io.reactivedata.testing.ProbeSource;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

class SnapshotRebuildTest extends SnapshotFixture {
    private static final Schema ID = Schema.of("id", DataType.LONG);

    private final AtomicBoolean reversed = new AtomicBoolean();

    @Test
    void aDeletedSpillFileShowsUpAsAttempt2OfItsTask() throws IOException {
        Engine engine = spilling();
        ProbeSource source = new ProbeSource(List.of(20, 20, 50, 20));
        Snapshot<Row> snapshot = materialize(counted(Dataset.read(source).on(engine)));
        assertThat(pieceFiles()).hasSize(4);
        Files.delete(largestPiece());

        assertThat(ids(snapshot)).isEqualTo(upTo(110));

        assertThat(repeatedTasks(engine)).singleElement().satisfies(task -> {
            assertThat(task.number()).isEqualTo(2);
            assertThat(task.attempt()).isEqualTo(2);
            assertThat(task.status()).isEqualTo(TaskStatus.FINISHED);
            assertThat(task.failure().orElseThrow()).contains(".snapshot was deleted");
        });
        assertThat(ids(snapshot)).isEqualTo(upTo(110));
        assertThat(calls).hasValue(110 + 50);
        assertThat(pieceFiles()).hasSize(4);
    }

    @Test
    void aPieceIsRebuiltAloneThroughASnapshotThatHasBeenClosed() throws IOException {
        Snapshot<Row> first =
                materialize(counted(Dataset.read(ProbeSource.of(10, 10)).on(spilling())));
        Snapshot<Row> second = materialize(first.select("id"));
        first.close();
        Files.delete(pieceFiles().get(0));

        assertThat(ids(second)).isEqualTo(upTo(100));
        assertThat(calls).hasValue(110);
    }

    @Test
    void lostGroupsAreAllComputedAgain() throws IOException {
        Engine engine = spilling();
        Snapshot<Row> groups =
                materialize(counted(Dataset.read(ProbeSource.of(5, 10)).on(engine))
                        .groupBy("id")
                        .aggregate(count()));
        deletePieces();

        assertThat(Waits.get(groups.count())).isEqualTo(50);
        assertThat(calls).as("a count needs no rows").hasValue(50);
        assertThat(ids(groups)).containsExactlyInAnyOrderElementsOf(upTo(50));
        assertThat(ids(groups)).hasSize(50);

        assertThat(calls).hasValue(100);
        assertThat(repeatedTasks(engine)).singleElement().returns(2, task -> task.attempt());
    }

    @Test
    void piecesOfTwoOrdersAreNeverMixed() throws IOException {
        Snapshot<Row> snapshot = materialize(inEitherOrder(1_200_000, 8192).limit(Long.MAX_VALUE));
        assertThat(pieceFiles()).hasSize(3);
        Files.delete(pieceFiles().get(1));
        reversed.set(true);

        assertThat(Waits.list(snapshot.blocks().map(block -> block.row(0).getLong("id"))))
                .startsWith(1_199_999L)
                .isSortedAccordingTo((one, other) -> Long.compare(other, one));
        assertThat(Waits.get(snapshot.count())).isEqualTo(1_200_000);
    }

    @Test
    void aRunGoesOnFromTheRowAtWhichADamagedPieceBrokeOff() throws IOException {
        Dataset<Row> rows = inEitherOrder(100, 10);
        for (Dataset<Row> shape : List.of(rows, rows.limit(100))) {
            try (Snapshot<Row> snapshot = materialize(shape)) {
                damageUnseen(largestPiece());

                assertThat(ids(snapshot)).isEqualTo(upTo(100));
            }
        }
    }

    @Test
    void aRunThatHasPassedRowsOnFailsRatherThanGoOnWithOthers() throws IOException {
        Dataset<Row> rows = inEitherOrder(100, 10);
        for (Dataset<Row> shape : List.of(rows, rows.limit(100))) {
            reversed.set(false);
            try (Snapshot<Row> snapshot = materialize(shape)) {
                damageUnseen(largestPiece());
                reversed.set(true);
                List<Long> seen = new ArrayList<>();

                assertThat(failureOf(snapshot.rows().doOnNext(row -> seen.add(row.getLong("id")))))
                        .hasMessageContaining("other rows or in another order")
                        .hasMessageContaining("run again");

                assertThat(seen).isEqualTo(upTo(90));
                assertThat(ids(snapshot)).startsWith(99L).containsExactlyInAnyOrderElementsOf(upTo(100));
            }
        }
    }

    @Test
    void aRunThatHasPassedNoRowOnTakesWhateverTheRebuildGives() throws IOException {
        Dataset<Row> rows = inEitherOrder(10, 10);
        for (Dataset<Row> shape : List.of(rows, rows.limit(10))) {
            reversed.set(false);
            try (Snapshot<Row> snapshot = materialize(shape)) {
                damageUnseen(largestPiece());
                reversed.set(true);

                assertThat(ids(snapshot)).startsWith(9L).containsExactlyInAnyOrderElementsOf(upTo(10));
            }
        }
    }

    @Test
    void groupsThatWereSplitByPositionAreRebuiltOnlyInTheSameOrder() throws IOException {
        Snapshot<Row> groups = materialize(Dataset.range(10)
                .on(spilling())
                .distinct()
                .map(ID, row -> Row.of(ID, reversed.get() ? 9 - row.getLong("id") : row.getLong("id"))));
        TrainTest<Row> split = groups.trainTestSplit(Holdout.of(0.5, 1));
        List<Long> train = ids(split.train());

        deletePieces();
        assertThat(ids(split.test())).hasSize(5).doesNotContainAnyElementsOf(train);

        deletePieces();
        reversed.set(true);
        assertThat(failureOf(split.test().rows())).hasMessageContaining("parts could overlap");
    }

    @Test
    void aSplitByKeyIsRebuiltPieceByPiece() throws IOException {
        Dataset<Row> test = counted(Dataset.read(ProbeSource.of(4, 50)).on(spilling()))
                .trainTestSplit(Holdout.of(0.5, 1).byKey("id"))
                .test();
        List<Long> expected = ids(test);
        Snapshot<Row> snapshot = materialize(test);
        Files.delete(pieceFiles().get(0));
        calls.set(0);

        assertThat(ids(snapshot)).isEqualTo(expected);
        assertThat(calls).hasValue(50);
    }

    @Test
    void aSourceThatCannotBeReadAgainIsNamed() throws IOException {
        Snapshot<Long> snapshot =
                materialize(Dataset.from(Long.class, Flux.just(1L, 2L)).on(spilling()));
        assertThat(Waits.list(snapshot.rows())).containsExactly(1L, 2L);
        deletePieces();

        assertThat(failureOf(snapshot.rows()))
                .isInstanceOf(ReadException.class)
                .hasMessageStartingWith("Cannot rebuild the snapshot of materialize at SnapshotFixture.java:")
                .hasMessageContaining("publisher of Long, cannot be read again");
    }

    @Test
    void aLimitedPartOfAStreamIsNotRebuiltFromOtherRows() throws IOException {
        Snapshot<Row> snapshot =
                materialize(Dataset.read(new LogSource(0).append(20)).limit(5).on(spilling()));
        assertThat(ids(snapshot)).isEqualTo(upTo(5));
        deletePieces();

        assertThat(failureOf(snapshot.rows())).hasMessageContaining("cannot be read again");
    }

    @Test
    void aSpillFolderThatWasRemovedIsMadeAgain() throws IOException {
        Snapshot<Row> snapshot = materialize(Dataset.read(ProbeSource.of(3, 10))
                .on(spilling())
                .filter(col("id").ge(0)));
        for (Path file : files()) {
            Files.delete(file);
        }
        Files.delete(folder);

        assertThat(ids(snapshot)).isEqualTo(upTo(30));
        assertThat(pieceFiles()).hasSize(3);
    }

    /** Returns ids from one task on disk, which run backwards while {@link #reversed} is set. */
    private Dataset<Row> inEitherOrder(long count, int blockRows) {
        Engine engine =
                engine(settings -> settings.blockRows(blockRows).memoryBudget(1).spillFolder(folder));
        Dataset<Row> ids = count > 1000 ? Dataset.range(count) : Dataset.read(ProbeSource.of(1, (int) count));
        return ids.on(engine)
                .map(ID, row -> Row.of(ID, reversed.get() ? count - 1 - row.getLong("id") : row.getLong("id")));
    }

    private Path largestPiece() throws IOException {
        return pieceFiles().stream()
                .max((one, other) ->
                        Long.compare(one.toFile().length(), other.toFile().length()))
                .orElseThrow();
    }

    /** Flips a bit of the last block, so that only its checksum can tell. */
    private static void damageUnseen(Path file) throws IOException {
        FileTime written = Files.getLastModifiedTime(file);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 5] ^= 1;
        Files.write(file, bytes);
        Files.setLastModifiedTime(file, written);
    }
}
