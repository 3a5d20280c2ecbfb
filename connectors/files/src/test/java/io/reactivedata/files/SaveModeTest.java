package io.reactivedata.files;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.files.Fixtures.SCHEMA;
import static io.reactivedata.files.Fixtures.computedFrom;
import static io.reactivedata.files.Fixtures.file;
import static io.reactivedata.files.Fixtures.idFile;
import static io.reactivedata.files.Fixtures.ids;
import static io.reactivedata.files.Fixtures.rows;
import static io.reactivedata.files.Fixtures.staged;
import static io.reactivedata.files.Fixtures.tree;
import static io.reactivedata.test.Connectors.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SaveModeTest {
    private static final Block ONLY_ID = Block.of(Schema.of("id", DataType.LONG), 1, List.of(LongColumn.of(9)));

    @TempDir
    Path folder;

    private Tsv.Writer sink(SaveMode mode) {
        return Tsv.sink(folder).mode(mode);
    }

    private void assertRefused(Sink sink, Block rows, String... words) {
        List<String> before = tree(folder);
        assertThatThrownBy(() -> write(sink, rows))
                .isInstanceOf(WriteException.class)
                .hasMessageContainingAll(words);
        assertThat(tree(folder)).isEqualTo(before);
    }

    @Test
    void byDefaultDataIsRefusedButSideFilesAreNoData() throws IOException {
        Files.createFile(folder.resolve("_SUCCESS"));
        write(Tsv.sink(folder), rows(1, "a"));

        assertRefused(Tsv.sink(folder), rows(2, "b"), folder.toString(), "APPEND", "OVERWRITE");
    }

    @Test
    void ignoreWritesOnlyToAnEmptyPlace() {
        assertThat(write(sink(SaveMode.IGNORE), rows(1, "a"))).hasSize(1);
        assertThat(write(sink(SaveMode.IGNORE), rows(2, "a"))).isEmpty();

        assertThat(ids(folder)).containsExactly(1L);
    }

    @Test
    void appendsAreReadInTheOrderWritten() {
        for (int i = 0; i < 12; i++) {
            write(sink(SaveMode.APPEND).maxRowsPerFile(1), rows(2L * i, "a", "b"));
        }

        assertThat(ids(folder)).isEqualTo(Fixtures.range(0, 24));
    }

    @Test
    void anAppendOfOtherColumnsNeedsAnOption() {
        write(sink(SaveMode.APPEND), ONLY_ID);

        assertRefused(sink(SaveMode.APPEND), rows(1, "a"), "[key]", "allowAddingColumns");
        write(sink(SaveMode.APPEND).allowAddingColumns(), rows(1, "a"));
        assertRefused(sink(SaveMode.APPEND), ONLY_ID, "[key]", "allowDroppingColumns");
        write(sink(SaveMode.APPEND).allowDroppingColumns(), ONLY_ID);

        assertThat(ids(folder)).containsExactly(9L, 1L, 9L);
    }

    @Test
    void anAppendMayWidenATypeButNotChangeIt() throws IOException {
        file(folder, "a.tsv", "key:string\tid:int", "a\t1");
        write(sink(SaveMode.APPEND), rows(2, "b"));
        Schema texts = Schema.of("id", DataType.STRING).and("key", DataType.STRING);

        assertRefused(
                sink(SaveMode.APPEND),
                Block.ofRows(texts, List.of(Row.of(texts, "x", "y"))),
                "'id'",
                "string",
                "a.tsv");
        assertThat(ids(folder)).containsExactly(1L, 2L);
    }

    @Test
    void anAppendKeepsThePartitioning() {
        write(Tsv.sink(folder).partitionBy("key"), rows(1, "a"));

        assertRefused(sink(SaveMode.APPEND), rows(2, "a"), "[key]", "partitionBy");
    }

    @Test
    void overwriteRemovesOldPartitionsAndSideFiles() throws IOException {
        idFile(folder, "day=1/part-0.tsv", 1);
        for (String side : List.of("_SUCCESS", "._SUCCESS.crc", "_metadata", "day=1/.part-0.tsv.crc")) {
            Files.createFile(folder.resolve(side));
        }

        write(sink(SaveMode.OVERWRITE), rows(2, "a"));

        assertThat(tree(folder)).singleElement().asString().startsWith("part-");
        assertThat(ids(folder)).containsExactly(2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", ".git/config", "_delta_log/0.json", "other/a.tsv", "key=a/a.csv", ".profile"})
    void overwriteRefusesAFolderThatHoldsAnythingElse(String foreign) throws IOException {
        write(Tsv.sink(folder).partitionBy("key"), rows(1, "a"));
        idFile(folder, foreign, 5);

        for (SaveMode mode : List.of(SaveMode.OVERWRITE, SaveMode.OVERWRITE_PARTITIONS)) {
            assertRefused(
                    sink(mode).partitionBy("key"),
                    rows(2, "a"),
                    StorePaths.segments(foreign).get(0),
                    "nothing is overwritten");
        }
    }

    @Test
    void overwritingPartitionsKnowsThemUnderOtherSpellings() throws IOException {
        idFile(folder, "key=New Harbour/a.tsv", 1);
        idFile(folder, "key=Old/a.tsv", 2);
        Files.createFile(folder.resolve("key=Old/.a.tsv.crc"));

        write(sink(SaveMode.OVERWRITE_PARTITIONS).partitionBy("key"), rows(3, "New Harbour"));

        assertThat(ids(folder)).containsExactly(3L, 2L);
        assertThat(folder.resolve("key=Old/.a.tsv.crc")).exists();
    }

    @Test
    void noRowsEmptyAFolderButNoPartition() {
        write(Tsv.sink(folder).partitionBy("key"), rows(1, "a"));
        List<String> before = tree(folder);

        write(sink(SaveMode.OVERWRITE_PARTITIONS).partitionBy("key"), rows(0));
        write(sink(SaveMode.APPEND).partitionBy("key"), rows(0));
        assertThat(tree(folder)).isEqualTo(before);

        write(sink(SaveMode.OVERWRITE).partitionBy("key"), rows(0));
        assertThat(ids(folder)).isEmpty();
        assertThat(Connectors.open(Tsv.source(folder)).schema().names()).containsExactly("id", "key");
    }

    @ParameterizedTest
    @EnumSource(SaveMode.class)
    void laterEpochsAddToTheFirstAndRepeatedOnesDoNothing(SaveMode mode) {
        for (long epoch : new long[] {0, 0, 1, 2, 1, 0}) {
            write(
                    sink(mode).partitionBy("key"),
                    new WriteContext("job", 0, epoch, SCHEMA, List.of()),
                    rows(epoch, "a"));
        }

        assertThat(ids(folder)).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aRewriteRemovesOnlyTheFilesThatWereRead(@TempDir Path elsewhere) throws IOException {
        write(Tsv.sink(folder).maxRowsPerFile(1), rows(1, "a", "b"));
        Path alias = Files.createSymbolicLink(elsewhere.resolve("alias"), folder);
        Table input = Connectors.open(Tsv.source(alias).fileNameColumn("file"));
        write(sink(SaveMode.APPEND), rows(3, "c"));
        Runnable commit = staged(sink(SaveMode.OVERWRITE), computedFrom(input, SCHEMA), rows(11, "a", "b"));
        write(sink(SaveMode.APPEND), rows(4, "d"));

        commit.run();

        assertThat(ids(folder)).containsExactlyInAnyOrder(3L, 4L, 11L, 12L);
        Files.delete(alias);
    }

    @Test
    void aRewriteLeavesThePartitionsThatItPruned() {
        Sink sink = sink(SaveMode.OVERWRITE).partitionBy("key");
        write(sink, rows(1, "a", "b"));

        write(sink, computedFrom(Fixtures.open(Tsv.source(folder), col("key").eq("a")), SCHEMA), rows(11, "a"));
        write(sink, computedFrom(Fixtures.open(Tsv.source(folder), col("key").eq("none")), SCHEMA), rows(0));

        assertThat(ids(folder)).containsExactly(11L, 2L);
    }

    @Test
    void aRewriteOfPartitionsReplacesThoseThatItWritesButDidNotRead() {
        Sink sink = sink(SaveMode.OVERWRITE_PARTITIONS).partitionBy("key");
        write(sink, rows(1, "a", "b"));

        write(sink, computedFrom(Fixtures.open(Tsv.source(folder), col("key").eq("a")), SCHEMA), rows(12, "b"));

        assertThat(ids(folder)).containsExactly(1L, 12L);
    }

    @Test
    void aRewriteWhoseInputWasReplacedGetsAConflict() {
        write(Tsv.sink(folder), rows(1, "a"));
        Table input = Connectors.open(Tsv.source(folder));
        write(sink(SaveMode.OVERWRITE), rows(2, "a"));

        assertThatThrownBy(() -> write(sink(SaveMode.OVERWRITE), computedFrom(input, SCHEMA), rows(11, "a")))
                .hasMessageContaining("conflict");
        assertThat(ids(folder)).containsExactly(2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"data/", "data.tsv"})
    void aRewriteDropsColumnsOnlyWithTheOption(String name) {
        String path = folder + "/" + name;
        Tsv.Writer sink = Tsv.sink(path).singleFile().mode(SaveMode.OVERWRITE);
        write(sink, rows(1, "a"));
        WriteContext context = computedFrom(Connectors.open(Tsv.source(path)), ONLY_ID.schema());

        assertThatThrownBy(() -> write(sink, context, ONLY_ID))
                .hasMessageContainingAll("[key]", "allowDroppingColumns");
        write(sink.allowDroppingColumns(), context, ONLY_ID);

        assertThat(ids(path)).containsExactly(9L);
    }

    @Test
    void aSingleFileFollowsTheModesAndLeavesItsNeighbours() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "mine");
        Tsv.Writer sink = Tsv.sink(folder.resolve("one.tsv")).singleFile();
        write(sink, rows(1, "a"));

        assertRefused(sink, rows(2, "a"), "one.tsv", "exists");
        assertRefused(sink.mode(SaveMode.APPEND), rows(2, "a"), "appended");
        assertRefused(Tsv.sink(folder.resolve("one.tsv")).mode(SaveMode.OVERWRITE), rows(2, "a"), "singleFile");
        assertRefused(
                Tsv.sink(folder.resolve("notes.txt")).singleFile().mode(SaveMode.OVERWRITE),
                rows(2, "a"),
                "not a .tsv file");
        assertThat(write(sink.mode(SaveMode.IGNORE), rows(2, "a"))).isEmpty();
        write(sink.mode(SaveMode.OVERWRITE), rows(3, "a"));

        assertThat(tree(folder)).containsExactly("notes.txt", "one.tsv");
        assertThat(ids(folder.resolve("one.tsv"))).containsExactly(3L);
    }

    @Test
    void overwriteLeavesAFileThatIsHiddenBesideTheData() throws IOException {
        write(Tsv.sink(folder), rows(1, "a"));
        Path lineage = Files.writeString(folder.resolve("_lineage.json"), "{}");

        write(sink(SaveMode.OVERWRITE), rows(2, "a"));

        assertThat(Fixtures.ids(folder)).containsExactly(2L);
        assertThat(lineage).hasContent("{}");
    }
}
