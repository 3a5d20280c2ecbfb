package io.reactivedata.json;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Rejects;
import io.reactivedata.test.Connectors;
import io.reactivedata.text.TextCompression;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JSON through the engine. */
class DatasetTest {
    record Item(String sku, BigDecimal unitPrice) {}

    record Order(int orderId, List<Item> items, Map<String, Integer> votes, Optional<LocalDate> paid) {}

    record Id(int id) {}

    @TempDir
    Path folder;

    private JsonSource source(String text) throws IOException {
        return Json.source(Files.writeString(folder.resolve("in.jsonl"), text).toString());
    }

    @Test
    void aRecordGivesTypesAtEveryDepth() throws IOException {
        JsonSource source = source("""
                {"order_id":"7","items":[{"SKU":"2024-01-01","unit_price":0.1,"note":1}],"votes":{"a":1},"paid":null,"x":[]}
                """);

        assertThat(Dataset.read(source).as(Order.class).rows().collectList().block())
                .usingRecursiveComparison()
                .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
                .isEqualTo(List.of(new Order(
                        7, List.of(new Item("2024-01-01", new BigDecimal("0.1"))), Map.of("a", 1), Optional.empty())));
    }

    @Test
    void rowsThatDoNotParseOrBindAreRejectedWithTheirLines() throws IOException {
        String rejects = folder.resolve("rejects").toString();
        List<Id> good = Dataset.read(source("{\"id\":1}\n{\"id\":\n{\"id\":0.5}\n{}\n{\"id\":3}\n")
                        .pieceBytes(5))
                .as(Id.class)
                .onBadRows(Rejects.to(Json.sink(rejects)))
                .rows()
                .collectList()
                .block();

        assertThat(good).containsExactly(new Id(1), new Id(3));
        assertThat(Connectors.rows(Json.source(rejects)))
                .map(row -> row.get("line"))
                .containsExactlyInAnyOrder(2L, 3L, 4L);
    }

    @Test
    void aKeyOfTheRowsOutranksAFolderOfItsNameUnderASchema() throws IOException {
        Path partition = Files.createDirectory(folder.resolve("day=1"));
        Files.writeString(partition.resolve("in.jsonl"), "{\"id\":1,\"day\":7}\n");
        Schema schema = Schema.of("id", DataType.LONG).and("day", DataType.LONG);

        for (JsonSource source : List.of(
                Json.source(folder.toString()),
                Json.source(folder.toString()).ignorePartitions(),
                Json.source(partition.toString()))) {
            assertThat(Connectors.rows(source.schema(schema))).containsExactly(Row.of(schema, 1L, 7L));
        }
    }

    @Test
    void aFolderNeverReplacesTheValueOfAKeyThatTheSampleMissed() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("day=1")).resolve("in.jsonl"),
                "{\"id\":1}\n".repeat(10_000) + "{\"id\":2,\"day\":7}\n");
        Schema schema = Schema.of("id", DataType.LONG).and("day", DataType.LONG);
        JsonSource source = Json.source(folder.toString()).schema(schema);

        assertThatThrownBy(() -> Connectors.rows(source)).hasMessageContainingAll("line 10001", "'day'", "columnType");
        assertThat(Connectors.rows(source.columnType("day", DataType.LONG)))
                .endsWith(Row.of(schema, 1L, 1L), Row.of(schema, 2L, 7L));
    }

    @Test
    void aColumnThatOnlyAFolderHasTakesTheTypeOfTheSchema() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("zip=8001")).resolve("in.jsonl"), "{\"id\":1}\n");
        Schema schema = Schema.of("id", DataType.LONG).and("zip", DataType.STRING);
        JsonSource source = Json.source(folder.toString()).schema(schema);

        assertThat(Connectors.rows(source)).containsExactly(Row.of(schema, 1L, "8001"));
        assertThatThrownBy(() -> Connectors.rows(source.ignorePartitions()))
                .hasMessageContainingAll("'zip'", "not read as a partition");
    }

    @Test
    void aColumnOfTheSchemaThatOnlyFoldersHavePrunesThem() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("day=1")).resolve("in.jsonl"), "{\"id\":1}\n");
        Files.writeString(Files.createDirectory(folder.resolve("day=2")).resolve("in.jsonl"), "never read");
        Schema schema = Schema.of("id", DataType.LONG).and("day", DataType.LONG);

        Dataset<Row> first = Dataset.read(Json.source(folder.toString()).schema(schema))
                .filter(col("day").eq(1));

        assertThat(first.rows().collectList().block()).containsExactly(Row.of(schema, 1L, 1L));
    }

    @Test
    void filtersOnNestedFieldsAndWritesPartitions() throws IOException {
        String out = folder.resolve("out").toString();
        String text = IntStream.range(0, 5000)
                .mapToObj(i -> "{\"id\":" + i + ",\"odd\":" + (i % 2) + ",\"at\":{\"floor\":" + (i % 10) + "}}\n")
                .collect(Collectors.joining());
        Dataset.read(source(text), 7)
                .filter(col("at").field("floor").lt(3))
                .write(Json.sink(out).partitionBy("odd").compression(TextCompression.GZIP))
                .execute()
                .block();

        assertThat(Dataset.read(Json.source(out)).count().block()).isEqualTo(1500);
        assertThat(Dataset.read(Json.source(out))
                        .filter(col("odd").eq(1))
                        .select("id")
                        .as(Id.class)
                        .rows()
                        .take(3)
                        .collectList()
                        .block())
                .containsExactly(new Id(1), new Id(11), new Id(21));
    }
}
