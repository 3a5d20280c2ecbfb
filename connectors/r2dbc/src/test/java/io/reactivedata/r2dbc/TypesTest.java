package io.reactivedata.r2dbc;

import static io.reactivedata.expr.Expressions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.TickUnit;
import io.reactivedata.connector.Rejects;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.ValueException;
import io.reactivedata.r2dbc.Product.Place;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TypesTest {
    private static final String ODD = "a \"b\"; $1 ? 'ç'\\";

    @ParameterizedTest
    @EnumSource
    void everyTypeAndNameRoundTrips(Product product) {
        Schema schema = Schema.of(ODD, DataType.INT)
                .and("select", DataType.LONG)
                .and("b", DataType.BOOLEAN)
                .and("f", DataType.FLOAT)
                .and("d", DataType.DOUBLE)
                .and("small", DataType.decimal(18, 2))
                .and("large", DataType.decimal(40, 20))
                .and("s", DataType.STRING)
                .and("bytes", DataType.BINARY)
                .and("u", DataType.UUID)
                .and("day", DataType.DATE)
                .and("time", DataType.time(TickUnit.MICROS))
                .and("local", DataType.timestamp(TickUnit.MILLIS))
                .and("at", DataType.instant(TickUnit.MICROS));
        Object[] nulls = new Object[schema.size()];
        nulls[0] = 3;
        List<Row> rows = List.of(
                Row.of(
                        schema,
                        Integer.MIN_VALUE,
                        Long.MIN_VALUE,
                        true,
                        Float.MIN_VALUE,
                        Double.NaN,
                        new BigDecimal("-9999999999999999.99"),
                        new BigDecimal("0.00000000000000000001"),
                        "\\N\t\r\n\\.\n\b\1樫😀",
                        new byte[] {0, -1, '\\'},
                        new UUID(-1, 1),
                        LocalDate.of(-43, 3, 15),
                        LocalTime.of(23, 59, 59, 999_999_000),
                        LocalDateTime.of(0, 2, 29, 1, 2, 3, 4_000_000),
                        Instant.parse("1969-12-31T23:59:59.999999Z")),
                Row.of(
                        schema,
                        2,
                        Long.MAX_VALUE,
                        false,
                        Float.NEGATIVE_INFINITY,
                        0.1 + 0.2,
                        new BigDecimal("0.05"),
                        new BigDecimal("-12345678901234567890.12345678901234567890"),
                        "",
                        new byte[0],
                        new UUID(0, 0),
                        LocalDate.of(12_345, 1, 1),
                        LocalTime.MIDNIGHT,
                        LocalDateTime.of(1582, 10, 10, 0, 0),
                        Instant.parse("+20000-06-01T12:00:00.000001Z")),
                Row.of(schema, nulls));
        Database database = product.newPlace().database();

        Dataset.of(schema, rows)
                .write(database.sink(ODD).createTable())
                .execute()
                .block();

        Dataset<Row> back = Dataset.read(database.source(ODD).unchanging());
        assertThat(back.schema().block()).isEqualTo(schema);
        assertThat(back.rows().collectList().block()).isEqualTo(rows);
    }

    @Test
    void postgresSeesTheValuesThatWereWritten() {
        Place place = Product.POSTGRES.newPlace();
        place.execute("CREATE TYPE mood AS ENUM ('glad'); CREATE TABLE t (day date, at timestamptz, n numeric,"
                + " j jsonb, m mood, words text[], numbers bigint[], z float8)");
        Schema schema = Schema.of("day", DataType.DATE)
                .and("at", DataType.instant(TickUnit.NANOS))
                .and("n", DataType.decimal(5, 2))
                .and("j", DataType.STRING)
                .and("m", DataType.STRING)
                .and("words", DataType.list(DataType.STRING))
                .and("numbers", DataType.list(DataType.LONG))
                .and("z", DataType.DOUBLE);
        Row row = Row.of(
                schema,
                LocalDate.of(-43, 3, 15),
                Instant.parse("2024-03-31T01:30:00.000005Z"),
                new BigDecimal("-1.50"),
                "{\"a\": 1}",
                "glad",
                Arrays.asList("NULL", null, "", "a,\"b\\}\t"),
                List.of(),
                -0.0);

        Dataset.of(schema, List.of(row))
                .write(place.database().sink("t"))
                .execute()
                .block();

        assertThat(place.lines("SELECT day::text, at = '2024-03-31 03:30:00.000005+02', n::text, j->>'a', m::text,"
                        + " words[1], words[2] IS NULL, words[4], cardinality(numbers), z::text FROM t"))
                .containsExactly("0044-03-15 BC true -1.50 1 glad NULL true a,\"b\\}\t 0 -0");
        Row back = Dataset.read(place.database().source("t").columnType("n", DataType.decimal(5, 2)))
                .rows()
                .blockLast();
        schema.names().forEach(name -> assertThat(back.get(name)).as(name).isEqualTo(row.get(name)));
    }

    @Test
    void valuesThatJavaLacksAreBadRows() {
        Place place = Product.POSTGRES.newPlace();
        place.execute("CREATE TABLE t (id int, n numeric(5,2), day date, at time); INSERT INTO t VALUES"
                + " (1, 'NaN', null, null), (2, 1, 'infinity', null), (3, 1, null, '24:00'), (4, 1, null, null)");
        Dataset<Row> rows = Dataset.read(place.database().source("t"));

        assertThatThrownBy(() -> rows.rows().blockLast())
                .isInstanceOf(ReadException.class)
                .hasMessageContainingAll("'n'", "NaN");
        Dataset<Row> good =
                rows.onBadRows(Rejects.to(place.database().sink("rejects").createTable()));
        assertThat(good.rows().map(row -> row.getInt("id")).collectList().block())
                .containsExactly(4);
        assertThat(place.lines("SELECT count(*) FROM rejects")).containsExactly("3");
    }

    @ParameterizedTest
    @EnumSource
    void nothingIsRoundedOnTheWayIn(Product product) {
        Place place = product.newPlace();
        place.execute("CREATE TABLE `t` (`price` numeric(5,1), `at` timestamp(0))");
        Map<String, Object> tooFine =
                Map.of("price", new BigDecimal("1.25"), "at", LocalDateTime.of(2024, 1, 1, 0, 0, 0, 5_000_000));

        tooFine.forEach((name, value) -> assertThatThrownBy(() -> Dataset.range(1)
                        .withColumn(name, lit(value))
                        .select(name)
                        .write(place.database().sink("t"))
                        .execute()
                        .block())
                .isInstanceOf(ValueException.class)
                .hasMessageContainingAll("row 1", "'" + name + "'"));
    }
}
