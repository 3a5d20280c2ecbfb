package io.reactivedata.parquet;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.expr.Expr;
import io.reactivedata.parquet.internal.format.LittleEndian;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SkippingTest {
    @TempDir
    Path folder;

    @Test
    void statisticsLeaveOutRowGroups() {
        Path file = folder.resolve("f.parquet");
        Connectors.write(TestFiles.sink(file).rowGroupRows(100), numbers(1000, 1));

        assertThat(tasks(file, col("x").between(250, 310)))
                .hasSize(2)
                .noneMatch(task -> task.estimate().exact());
        assertThat(tasks(file, col("x").isNull())).isEmpty();
    }

    @Test
    void thePageIndexLeavesOutPagesAndRowsKeepTheirNumbers() {
        Path file = TestFiles.write(folder.resolve("f.parquet"), numbers(100_000, 1));

        Block read = Block.concat(Connectors.blocks(tasks(file, col("x").eq(70_000)), 5000));

        assertThat(read.rowCount()).isEqualTo(32_768);
        assertThat(read.row(0).get(0)).isEqualTo(65_536L);
        assertThat(read.origins().orElseThrow().line(0)).isEqualTo(65_537);
        assertThat(read.origins().orElseThrow().file(0)).endsWith("f.parquet");
    }

    @Test
    void parquetJavaFindsRowsByOurPageIndex() throws IOException {
        String padding = "é".repeat(40);
        List<String> texts =
                IntStream.range(100_000, 120_000).mapToObj(i -> i + padding).toList();
        Path file = TestFiles.write(folder.resolve("f.parquet"), TestFiles.column(DataType.STRING, texts.toArray()));

        for (int row : new int[] {0, 9_999, 19_999}) {
            FilterCompat.Filter filter =
                    FilterCompat.get(FilterApi.eq(FilterApi.binaryColumn("x"), Binary.fromString(texts.get(row))));
            assertThat(Peers.readWithJava(file, filter))
                    .extracting(found -> found.getString(0, 0))
                    .containsExactly(texts.get(row));
        }
    }

    @Test
    void aBloomFilterLeavesOutARowGroupWhoseRangeCoversTheValue() throws IOException {
        Path ours = TestFiles.write(folder.resolve("f.parquet"), numbers(1000, 2));
        Path file = Peers.copyWithJava(
                ours, folder.resolve("bloom.parquet"), options -> options.withBloomFilterEnabled(true));

        assertThat(read(file, col("x").in(501, 703))).isEmpty();
        assertThat(read(file, col("x").in(501, 702))).hasSize(1000);
    }

    @Test
    void boundsThatLeaveOutNaNDoNotHideIt() throws IOException, SQLException {
        Path file =
                TestFiles.write(folder.resolve("f.parquet"), TestFiles.column(DataType.DOUBLE, 1.0, Double.NaN, 2.0));
        assertThat(Peers.duckDb("FROM " + Peers.quoted(file) + " WHERE x > 5")).hasSize(1);

        TestFiles.editFooter(
                file,
                footer -> TestFiles.firstChunk(footer)
                        .setStatistics(new Statistics()
                                .setMin_value(LittleEndian.toBytes(Double.doubleToLongBits(1), 8))
                                .setMax_value(LittleEndian.toBytes(Double.doubleToLongBits(2), 8))));

        assertThat(read(file, col("x").gt(5))).hasSize(3);
        assertThat(read(file, col("x").lt(0))).isEmpty();
    }

    @Test
    void legacyBoundsOfStringsAreNotTrusted() throws IOException {
        Path file = TestFiles.write(folder.resolve("f.parquet"), TestFiles.column(DataType.STRING, "a", "b", "é"));
        TestFiles.editFooter(
                file,
                footer -> TestFiles.firstChunk(footer)
                        .setStatistics(new Statistics()
                                .setMin("é".getBytes(StandardCharsets.UTF_8))
                                .setMax("b".getBytes(StandardCharsets.UTF_8))));

        assertThat(read(file, col("x").eq("a"))).hasSize(3);
    }

    @ParameterizedTest
    @MethodSource("io.reactivedata.parquet.RoundTripTest#seeds")
    void noMatchingRowIsEverSkipped(int seed) throws IOException {
        Random random = new Random(seed);
        Block rows = new RandomRows(random, RandomRows.ALL_TYPES).block(300);
        Path ours = folder.resolve("ours.parquet");
        Connectors.write(TestFiles.sink(ours).rowGroupRows(40), rows);
        Path theirs = Peers.copyWithJava(
                ours,
                folder.resolve("java.parquet"),
                options -> Peers.randomLayout(random)
                        .apply(options)
                        .withBloomFilterEnabled(true)
                        .withMaxBloomFilterBytes(1024));

        for (SchemaField field : rows.schema().fields()) {
            Expr filter = filter(field, rows, random);
            List<Row> expected = TestFiles.rows(filter.bind(rows.schema()).filter(rows));
            for (Path file : List.of(ours, theirs)) {
                List<Block> read = Connectors.blocks(tasks(file, filter), 64);
                assertThat(Connectors.rows(read.stream()
                                .map(filter.bind(rows.schema())::filter)
                                .toList()))
                        .as("%s on %s of %s", filter, field, file)
                        .isEqualTo(expected);
            }
        }
    }

    private static Expr filter(SchemaField field, Block rows, Random random) {
        Expr column = col(field.name());
        Object value = rows.row(random.nextInt(rows.rowCount())).get(field.name());
        if (value == null || field.type().isNested()) {
            return random.nextBoolean() ? column.isNull() : column.isNotNull();
        }
        return List.of(column.eq(value), column.eq(value), column.ne(value), column.ge(value), column.lt(value))
                .get(random.nextInt(5));
    }

    private static Block numbers(int count, int step) {
        return TestFiles.column(
                DataType.LONG,
                LongStream.range(0, count).map(i -> i * step).boxed().toArray());
    }

    private static List<ReadTask> tasks(Path file, Expr filter) {
        Table table = Connectors.open(TestFiles.source(file));
        return Connectors.scan(table, new ScanRequest(table.schema(), List.of(filter), Long.MAX_VALUE, 0, true));
    }

    private static List<Row> read(Path file, Expr filter) {
        return Connectors.rows(Connectors.blocks(tasks(file, filter), 1000));
    }
}
