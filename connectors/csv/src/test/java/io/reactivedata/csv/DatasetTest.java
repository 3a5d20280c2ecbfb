package io.reactivedata.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.block.Row;
import io.reactivedata.connector.Rejects;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** CSV through the engine. */
class DatasetTest extends CsvFixture {
    record Order(String zip, int quantity, BigDecimal price, LocalDate day) {}

    record Quantity(int quantity) {}

    @Test
    void aRecordGivesTheColumnsItsTypes() {
        List<Order> orders = Dataset.read(csv("Zip,Quantity,Price,Day\n1.50,007,0.1,2024-03-01\n"))
                .as(Order.class)
                .rows()
                .collectList()
                .block();

        assertThat(orders)
                .usingRecursiveComparison()
                .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
                .isEqualTo(List.of(new Order("1.50", 7, new BigDecimal("0.1"), LocalDate.of(2024, 3, 1))));
    }

    @Test
    void rowsThatDoNotParseOrBindAreRejectedWithTheirLines() {
        String rejects = folder.resolve("rejects").toString();
        List<Quantity> good = Dataset.read(
                        csv("quantity,note\n1,\"a\nb\"\nmany,c\n2\n,d\n3,e\n").pieceBytes(5))
                .as(Quantity.class)
                .onBadRows(Rejects.to(Csv.sink(rejects)))
                .rows()
                .collectList()
                .block();

        assertThat(good).containsExactly(new Quantity(1), new Quantity(3));
        assertThat(rows(Csv.source(rejects))).map(row -> row.get(1)).containsExactlyInAnyOrder(4L, 5L, 6L);
    }

    @Test
    void aFileComesInOrderInAboutTheRequestedNumberOfBlocks() {
        List<Long> ids = LongStream.range(100_000, 140_000).boxed().toList();
        CsvSource source = csv(ids.stream().map(id -> id + ",x\n").collect(Collectors.joining("", "id,note\n", "")));

        for (int parallelism : new int[] {1, 7, 100}) {
            Dataset<Row> read = Dataset.read(source, parallelism);
            assertThat(read.rows().map(row -> row.get("id")).collectList().block())
                    .isEqualTo(ids);
            assertThat(read.blocks().count().block()).isBetween(parallelism * 9L / 10, parallelism * 11L / 10 + 1);
        }
    }

    @Test
    void aStreamGivesItsSchemaAndThenItsRows() {
        Dataset<Row> upload =
                Dataset.read(Csv.source("upload").from(new ByteArrayInputStream("a\n1\n2\n".getBytes(UTF_8))));

        assertThat(upload.schema().block()).hasToString("{a: long}");
        assertThat(upload.rows().map(row -> row.get("a")).collectList().block()).containsExactly(1L, 2L);
    }
}
