package io.reactivedata.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Schema;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TensorsTest {
    private static final DataType MATRIX = DataType.list(DataType.list(DataType.INT));

    private static Block column(DataType type, Object... values) {
        return Block.of(Schema.of("x", type), values.length, List.of(Column.of(type, Arrays.asList(values))));
    }

    @Test
    void columnsOfAnyNumberAndEncodingLieSideBySideInEachRow() {
        Schema schema = Schema.of("d", DataType.DOUBLE)
                .and("flag", DataType.BOOLEAN)
                .and("m", MATRIX)
                .and("price", DataType.decimal(30, 2))
                .and("f", DataType.FLOAT);
        List<Column> columns = List.of(
                DoubleColumn.of(9, 0.1, Double.NaN),
                Column.of(DataType.BOOLEAN, List.of(true, true, false)),
                Column.of(
                        MATRIX,
                        List.of(
                                List.of(),
                                List.of(List.of(1, 2), List.of(3, 4)),
                                List.of(List.of(5, 6), List.of(7, 8)))),
                Column.constant(schema.type(3), new BigDecimal("2.50"), 3),
                new DictionaryColumn(IntColumn.of(0, 1, 0), FloatColumn.of(-1, Float.POSITIVE_INFINITY)));
        Block batch = Block.of(schema, 3, columns).slice(1, 2);

        assertThat(Tensors.floats(batch, schema.names()))
                .containsExactly(
                        0.1f, 1, 1, 2, 3, 4, 2.5f, Float.POSITIVE_INFINITY, Float.NaN, 0, 5, 6, 7, 8, 2.5f, -1);
        assertThat(Tensors.doubles(batch, "price", "d")).containsExactly(2.5, 0.1, 2.5, Double.NaN);
        assertThat(Tensors.longs(batch, "m", "flag")).containsExactly(1, 2, 3, 4, 1, 5, 6, 7, 8, 0);
        assertThat(Tensors.floats(batch.slice(0, 0), schema.names())).isEmpty();
    }

    @Test
    void anArrayIsACopy() {
        Block batch = column(DataType.LONG, Long.MAX_VALUE);
        Tensors.longs(batch, "x")[0] = 0;

        assertThat(Tensors.longs(batch, "x")).containsExactly(Long.MAX_VALUE);
    }

    @Test
    void aFlatAnswerBecomesLists() {
        DataType type = DataType.list(DataType.FLOAT);

        assertThat(Tensors.lists(FloatColumn.of(1, 2, 3, 4), 2).value(type, 1)).isEqualTo(List.of(3f, 4f));
        assertThatThrownBy(() -> Tensors.lists(FloatColumn.of(1, 2, 3), 2))
                .hasMessage("Cannot cut 3 values into lists of 2");
    }

    @Test
    void whatAnArrayCannotHoldIsRefusedByName() {
        DataType list = DataType.list(DataType.INT);

        assertThatThrownBy(() -> Tensors.floats(column(DataType.INT, 1, null), "x"))
                .hasMessageContaining("'x': it has a null");
        assertThatThrownBy(() -> Tensors.floats(column(list, Arrays.asList(1, null)), "x"))
                .hasMessageContaining("'x': it has a null");
        assertThatThrownBy(() -> Tensors.floats(column(list, List.of(1), List.of(2, 3)), "x"))
                .hasMessageContaining("'x': it has lists of 1 and of 2");
        assertThatThrownBy(() -> Tensors.floats(column(DataType.DOUBLE, 1e300), "x"))
                .hasMessageContaining("'x': 1.0E300 is too large");
        assertThatThrownBy(() -> Tensors.longs(column(DataType.DOUBLE, 1.5), "x"))
                .hasMessageContainingAll("1.5", "'x'");
        assertThatThrownBy(() -> Tensors.doubles(column(DataType.STRING, "1"), "x"))
                .hasMessageContaining("'x': it holds string");
    }
}
