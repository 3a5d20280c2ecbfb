package io.reactivedata.expr;

import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.TickUnit;
import io.reactivedata.block.Validity;
import io.reactivedata.error.ValueException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConversionsTest {
    private static final DataType MILLIS = DataType.timestamp(TickUnit.MILLIS);

    private static Object convert(Object value, DataType to) {
        DataType from = Literal.of(value).type();
        return Conversions.convert(Column.of(from, List.of(value)), from, to).value(to, 0);
    }

    static Stream<Arguments> exact() {
        return Stream.of(
                Arguments.of(3.0, DataType.INT, 3),
                Arguments.of(1L << 60, DataType.DOUBLE, 0x1p60),
                Arguments.of(0.1, DataType.decimal(30, 20), new BigDecimal("0.10000000000000000000")),
                Arguments.of(
                        Double.valueOf("2e23"), DataType.decimal(30, 0), new BigDecimal("200000000000000000000000")),
                Arguments.of(new BigDecimal("0.1"), DataType.FLOAT, 0.1f),
                Arguments.of(-128, DataType.decimal(30, 0), new BigDecimal("-128")),
                Arguments.of(true, DataType.LONG, 1L),
                Arguments.of(" 1e3 ", DataType.INT, 1000),
                Arguments.of("-INF", DataType.DOUBLE, Double.NEGATIVE_INFINITY),
                Arguments.of(
                        "2024-01-01 05:45:00+05:45",
                        DataType.instant(TickUnit.MILLIS),
                        Instant.parse("2024-01-01T00:00:00Z")),
                Arguments.of(LocalDate.of(1969, 1, 1), MILLIS, LocalDateTime.of(1969, 1, 1, 0, 0)));
    }

    @ParameterizedTest
    @MethodSource("exact")
    void convertsWhatFits(Object value, DataType to, Object expected) {
        assertThat(convert(value, to)).isEqualTo(expected);
    }

    static Stream<Arguments> lossy() {
        return Stream.of(
                Arguments.of(1.5, DataType.LONG),
                Arguments.of(Double.NaN, DataType.INT),
                Arguments.of(0.1, DataType.FLOAT),
                Arguments.of((1L << 53) + 1, DataType.DOUBLE),
                Arguments.of(1L << 31, DataType.INT),
                Arguments.of(100, DataType.decimal(3, 1)),
                Arguments.of(new BigDecimal("1.25"), DataType.decimal(3, 1)),
                Arguments.of(new BigDecimal("0.12345678901234567891"), DataType.DOUBLE),
                Arguments.of(2, DataType.BOOLEAN),
                Arguments.of("1d", DataType.DOUBLE),
                Arguments.of("1e999", DataType.DOUBLE),
                Arguments.of("1e999999999", DataType.LONG),
                Arguments.of("1e-999999999", DataType.LONG),
                Arguments.of("1-1-1-1-1", DataType.UUID),
                Arguments.of("2023-02-29", DataType.DATE),
                Arguments.of(new byte[] {-1}, DataType.STRING),
                Arguments.of(LocalDateTime.of(2024, 1, 1, 0, 1), DataType.DATE),
                Arguments.of(LocalDateTime.of(2024, 1, 1, 0, 0, 0, 1000), MILLIS),
                Arguments.of(LocalDate.of(9999, 1, 1), DataType.timestamp(TickUnit.NANOS)));
    }

    @ParameterizedTest
    @MethodSource("lossy")
    void refusesWhatWouldChangeAndNamesIt(Object value, DataType to) {
        assertThatThrownBy(() -> convert(value, to))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining(ValueText.format(value));
    }

    @Test
    void everyTypeComesBackFromText() {
        Block block = Samples.flatBlock(new Random(4), 300);
        for (SchemaField field : Samples.SCHEMA.fields()) {
            Expr value = col(field.name());
            assertThat(Samples.evaluate(value.cast(DataType.STRING).cast(field.type()), block))
                    .isEqualTo(Samples.evaluate(value, block));
        }
    }

    @Test
    void structsInListsConvertByName() {
        Schema narrow = Schema.of("a", DataType.STRING);
        Schema wide = Schema.of("b", DataType.DATE).and("a", DataType.LONG);
        Column structs =
                new StructColumn(List.of(Column.of(DataType.STRING, List.of("sliced off", "7"))), 2, Validity.ALL);
        Column lists = new ListColumn(structs, new int[] {0, 1, 2}, 2, Validity.ALL).slice(1, 1);
        DataType to = DataType.list(DataType.struct(wide));
        List<?> converted = (List<?>) Conversions.convert(lists, DataType.list(DataType.struct(narrow)), to)
                .value(to, 0);
        assertThat(converted).hasSize(1);
        assertThat(((Row) converted.get(0)).get("a")).isEqualTo(7L);
        assertThat(((Row) converted.get(0)).get("b")).isNull();
    }

    @Test
    void schemasUniteByNameAtEveryDepth() {
        Schema a = Schema.of("n", DataType.INT).and("s", DataType.list(DataType.struct(Schema.of("x", DataType.NULL))));
        Schema b = Schema.of(
                        "s",
                        DataType.list(
                                DataType.struct(Schema.of("y", DataType.DATE).and("x", DataType.FLOAT))))
                .and("n", DataType.decimal(4, 2));
        assertThat(Widening.unite(a, b)).hasToString("{n: decimal(12,2), s: list<struct{x: float, y: date}>}");
        assertThatThrownBy(() -> Widening.unite(a, Schema.of("n", DataType.STRING)))
                .hasMessageContaining("int and string in column 'n'");
        assertThat(Widening.common(MILLIS, DataType.instant(TickUnit.MILLIS))).isEmpty();
    }
}
