package io.reactivedata.files;

import static io.reactivedata.files.Fixtures.ids;
import static io.reactivedata.files.Fixtures.rows;
import static io.reactivedata.files.Fixtures.tree;
import static io.reactivedata.test.Connectors.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.TickUnit;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.SchemaException;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.scheduler.Schedulers;

class PartFilesTest {
    @TempDir
    Path folder;

    private static Block many(int count, IntFunction<String> key) {
        return rows(0, IntStream.range(0, count).mapToObj(key).toArray(String[]::new));
    }

    @Test
    void manyChunksMakeOneFile() throws IOException {
        List<WriteResult> results = write(Tsv.sink(folder), many(20_000, i -> "k".repeat(1000)));

        assertThat(results).hasSize(1);
        assertThat(results.get(0).bytes())
                .isEqualTo(Files.size(Path.of(results.get(0).location())));
        assertThat(ids(folder)).isEqualTo(Fixtures.range(0, 20_000));
    }

    @ParameterizedTest
    @ValueSource(ints = {777, 4096, 4099, 6000})
    void filesHaveExactlyTheRowLimit(int limit) {
        List<WriteResult> results = write(Tsv.sink(folder).maxRowsPerFile(limit), many(13_000, i -> "k"));

        assertThat(results).hasSize(13_000 / limit + 1);
        assertThat(results.subList(0, 13_000 / limit)).allMatch(part -> part.rows() == limit);
        assertThat(ids(folder)).isEqualTo(Fixtures.range(0, 13_000));
    }

    @Test
    void filesComeCloseToTheTargetSize() {
        List<WriteResult> results = write(Tsv.sink(folder).targetFileBytes(20_000), many(20_000, i -> "key"));

        assertThat(results.subList(0, results.size() - 1))
                .isNotEmpty()
                .allMatch(part -> part.bytes() >= 20_000 && part.bytes() <= 25_000);
    }

    @Test
    void aSingleFileHasNoLimits() {
        assertThat(write(Tsv.sink(folder).singleFile().maxRowsPerFile(1).targetFileBytes(1), rows(0, "a", "b")))
                .hasSize(1);
    }

    @Test
    void noRowsLeaveAFileWithTheSchema() {
        write(Tsv.sink(folder), rows(0));

        assertThat(Connectors.open(Tsv.source(folder)).schema()).isEqualTo(Fixtures.SCHEMA);
    }

    @Test
    void namesSortInRowOrderPastAMillionFiles() {
        List<PartName> names = LongStream.of(0, 9, 10, 999_999, 1_000_000, 9_999_999, 10_000_000)
                .mapToObj(index -> new PartName(3, "0123456789abcdef", 12, index))
                .toList();

        assertThat(names.stream().map(PartName::toString)).isSorted();
        assertThat(names).allMatch(name -> name.equals(PartName.parse("/out/" + name + ".csv.gz")));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void eachPartitionKeepsItsRowsInOrderHoweverTheyArrive(int seed) {
        Random random = new Random(seed);
        List<String> keys = new ArrayList<>();
        while (keys.size() < 30_000) {
            int spread = random.nextBoolean() ? 2 : 100;
            random.ints(random.nextInt(6000), 0, spread).forEach(key -> keys.add("k" + key));
        }
        long limit = seed % 2 == 0 ? 200L * seed * seed : Long.MAX_VALUE;
        Block rows = many(keys.size(), keys::get);
        WriteContext context = new WriteContext("job", 0, 0, rows.schema(), List.of(), Schedulers.boundedElastic());

        List<WriteResult> results = write(
                Tsv.sink(WatchedStore.unwatched(folder)).partitionBy("key").maxRowsPerFile(limit), context, rows);

        Function<List<Row>, Map<String, List<Row>>> byKey =
                all -> all.stream().collect(Collectors.groupingBy(row -> row.getString("key")));
        Map<String, List<Row>> expected = byKey.apply(Connectors.rows(List.of(rows)));
        assertThat(byKey.apply(Connectors.rows(Tsv.source(folder)))).isEqualTo(expected);
        assertThat((long) results.size())
                .isEqualTo(expected.values().stream()
                        .mapToLong(part -> (part.size() - 1) / limit + 1)
                        .sum());
    }

    @Test
    void noValueLeavesTheFolderAndEachComesBack() {
        String[] keys = {
            "..",
            "../../up",
            "/etc",
            "a\\b",
            "",
            " ",
            ".",
            "_x",
            "a=b",
            "%41",
            "C++",
            "é樫😀",
            "\0\n",
            "NULL",
            PartitionText.NULL,
            null,
            "*?[{"
        };

        write(Tsv.sink(folder.resolve("out")).partitionBy("key"), rows(0, keys));

        assertThat(tree(folder)).allMatch(path -> path.matches("out(/key=[\\w.%-]*(/part-[^/]+)?)?"));
        assertThat(Connectors.rows(Tsv.source(folder.resolve("out"))))
                .containsExactlyInAnyOrderElementsOf(Connectors.rows(List.of(rows(0, keys))));
    }

    @Test
    void partitionsOfEveryTypeComeBack() {
        Schema schema = Schema.of("id", DataType.LONG)
                .and("_n", DataType.LONG)
                .and("a/b", DataType.DATE)
                .and("flag", DataType.BOOLEAN)
                .and("x", DataType.DOUBLE)
                .and("at", DataType.timestamp(TickUnit.MICROS))
                .and("utc", DataType.instant(TickUnit.MICROS));
        LocalDateTime time = LocalDateTime.of(2024, 2, 29, 10, 0);
        List<Row> rows = List.of(
                Row.of(schema, 1L, -5L, time.toLocalDate(), true, 1.5, time, Instant.EPOCH),
                Row.of(schema, 2L, 0L, null, false, -0.0, time.plusNanos(1000), null),
                Row.of(schema, 3L, null, LocalDate.EPOCH, null, 0.0, null, Instant.ofEpochMilli(1)));

        write(Tsv.sink(folder).partitionBy(schema.names().subList(1, schema.size())), Block.ofRows(schema, rows));

        assertThat(Connectors.rows(Tsv.source(folder))).containsExactlyInAnyOrderElementsOf(rows);
    }

    @Test
    void aDictionaryThatRepeatsAValueMakesOnePartition() {
        Column keys =
                new DictionaryColumn(IntColumn.of(0, 2, 1, 0, 2), Column.of(DataType.STRING, List.of("a", "b", "a")));

        write(
                Tsv.sink(folder).partitionBy("key"),
                Block.of(Fixtures.SCHEMA, 5, List.of(LongColumn.of(0, 1, 2, 3, 4), keys)));

        assertThat(ids(folder)).containsExactly(0L, 1L, 3L, 4L, 2L);
    }

    @Test
    void badPartitionsAreRefusedAndLeaveNothing() {
        Tsv.Writer sink = Tsv.sink(folder.resolve("out"));

        assertThatThrownBy(() -> write(sink.partitionBy("kye"), rows(0, "a")))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("key");
        assertThatThrownBy(() -> write(sink.partitionBy("key", "id"), rows(0, "a")))
                .hasMessageContaining("no column is left");
        assertThatThrownBy(() -> write(sink.partitionBy("key"), rows(0, "a", "é".repeat(50))))
                .hasMessageContaining("255");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void onlyTheResultsThatAreHandedInAreCommitted() {
        Transaction transaction = Tsv.sink(folder)
                .maxRowsPerFile(1)
                .begin(Connectors.writeContext(Fixtures.SCHEMA))
                .block();

        transaction
                .commit(Connectors.stage(transaction, rows(0, "a", "b")).subList(1, 2))
                .block();

        assertThat(ids(folder)).containsExactly(1L);
        assertThat(tree(folder)).hasSize(1);
    }
}
