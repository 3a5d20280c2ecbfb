package io.reactivedata.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.block.Row;
import io.reactivedata.connector.Sink;
import io.reactivedata.error.CheckpointException;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs with a checkpoint, on real files. */
class ResumeTest {
    private static final int ROWS = 60;

    @TempDir
    Path root;

    private final AtomicLong failingId = new AtomicLong(-1);

    private Path input() {
        return root.resolve("in");
    }

    private Path output() {
        return root.resolve("out");
    }

    @BeforeEach
    void writeInput() {
        String[] keys = IntStream.range(0, ROWS).mapToObj(id -> "k" + id % 2).toArray(String[]::new);
        Connectors.write(Tsv.sink(input()).maxRowsPerFile(25), Fixtures.rows(0, keys));
    }

    private Job copy(Object from, Sink to, Path checkpoint) {
        Dataset<Row> rows = Dataset.read(Tsv.source(from)).filter(row -> {
            if (row.getLong("id") == failingId.get()) {
                throw new IOException("crash");
            }
            return true;
        });
        return Job.of(rows.write(to)).checkpoint(checkpoint).everyRows(20);
    }

    private Job crashed(Sink sink) {
        Job job = copy(input(), sink, root.resolve("checkpoint"));
        failingId.set(45);
        assertThatThrownBy(job.execute()::block).hasRootCauseMessage("crash");
        failingId.set(-1);
        return job;
    }

    @ParameterizedTest
    @EnumSource(names = {"FAIL_IF_EXISTS", "APPEND", "OVERWRITE"})
    void aStoreThatDiesAtAnyOperationEndsWithEachRowOnce(SaveMode mode) {
        AtomicInteger operations = new AtomicInteger(Integer.MAX_VALUE);
        for (int last = 0; operations.get() > last; last++) {
            Path folder = root.resolve("out" + last);
            if (mode != SaveMode.FAIL_IF_EXISTS) {
                Connectors.write(Tsv.sink(WatchedStore.unwatched(folder)).partitionBy("key"), Fixtures.rows(-1, "old"));
            }
            int fatal = last;
            operations.set(0);
            String uri = WatchedStore.watch(folder, (operation, path, done) -> {
                if (operations.getAndIncrement() >= fatal) {
                    throw new IOException("dead");
                }
            });
            Job job = copy(input(), Tsv.sink(uri).partitionBy("key").mode(mode), root.resolve("checkpoint" + last));
            job.execute().onErrorComplete().block();
            WatchedStore.unwatched(folder);

            job.execute().block();

            assertThat(Fixtures.ids(folder))
                    .as("dead from operation %d", last)
                    .containsExactlyInAnyOrderElementsOf(Fixtures.range(mode == SaveMode.APPEND ? -1 : 0, ROWS));
        }
    }

    @Test
    void filesSortInTheOrderOfTheRowsThoughAnotherWriterCameBetween() {
        Job job = crashed(Tsv.sink(output()).mode(SaveMode.APPEND));
        Connectors.write(Tsv.sink(output()).mode(SaveMode.APPEND), Fixtures.rows(-1, "other"));
        assertThat(Fixtures.ids(output())).containsExactly(-1L);

        job.execute().block();

        assertThat(Fixtures.ids(output())).hasSize(ROWS + 1).containsSequence(Fixtures.range(0, ROWS));
        assertThat(Fixtures.hidden(output())).isEmpty();
    }

    @Test
    void aRefusalOfTheModeKeepsTheClaimedFiles() throws IOException {
        Job job = crashed(Tsv.sink(output()));
        Path inTheWay = Fixtures.idFile(output(), "other.tsv", 1);
        assertThatThrownBy(job.execute()::block).hasMessageContaining("already holds data");
        Files.delete(inTheWay);

        job.execute().block();

        assertThat(Fixtures.ids(output())).isEqualTo(Fixtures.range(0, ROWS));
    }

    @Test
    void aClaimedFileThatIsGoneIsNamed() throws IOException {
        Job job = crashed(Tsv.sink(output()));
        String staged = Fixtures.hidden(output()).stream()
                .filter(file -> file.endsWith("1.staged"))
                .findAny()
                .orElseThrow();
        Files.delete(output().resolve(staged));

        assertThatThrownBy(job.execute()::block).hasMessageContainingAll(staged, "missing");

        job.discardCheckpoint().block();
        assertThat(Fixtures.tree(output())).isEmpty();
        job.execute().block();
        assertThat(Fixtures.ids(output())).isEqualTo(Fixtures.range(0, ROWS));
    }

    @Test
    void aFileThatWasAddedToTheInputIsNamed() throws IOException {
        Job job = crashed(Tsv.sink(output()));
        Fixtures.file(input(), "late.tsv", "id:long\tkey:string", "99\tk");

        assertThatThrownBy(job.execute()::block)
                .isInstanceOf(CheckpointException.class)
                .hasMessageContaining("late.tsv was added");
    }

    @Test
    void aFolderIsRewrittenFromItselfOnce() {
        Job job = crashed(Tsv.sink(input()).mode(SaveMode.OVERWRITE));

        job.execute().block();
        List<String> files = Fixtures.tree(input());
        job.execute().block();

        assertThat(Fixtures.ids(input())).isEqualTo(Fixtures.range(0, ROWS));
        assertThat(Fixtures.tree(input())).isEqualTo(files);
    }

    @Test
    void aSingleFileIsRefused() {
        Job job = copy(input(), Tsv.sink(root.resolve("one.tsv")).singleFile(), root.resolve("checkpoint"));

        assertThatThrownBy(job.execute()::block).hasMessageContaining("Leave out singleFile()");
    }
}
