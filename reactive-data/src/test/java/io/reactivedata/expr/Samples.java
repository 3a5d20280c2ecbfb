package io.reactivedata.expr;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random rows of every flat type, and blocks that hold them in every encoding. */
public final class Samples {
    public static final Schema SCHEMA = Schema.of("b", DataType.BOOLEAN)
            .and("i", DataType.INT)
            .and("l", DataType.LONG)
            .and("f", DataType.FLOAT)
            .and("d", DataType.DOUBLE)
            .and("m", DataType.decimal(9, 2))
            .and("w", DataType.decimal(24, 4))
            .and("s", DataType.STRING)
            .and("dt", DataType.DATE)
            .and("ts", DataType.timestamp(TickUnit.MICROS));

    private static final List<String> LETTERS = List.of("a", "b", "I", " ", "%", "é", "\uFF5E", "\uD83D\uDE00");

    private Samples() {}

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static Object value(Random random, DataType type) {
        int small = random.nextInt(13) - 6;
        boolean odd = random.nextInt(6) == 0;
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case INT -> small;
            case LONG -> odd ? small * 3_000_000_001L : small;
            case FLOAT -> odd ? pick(random, List.of(Float.NaN, -0f, Float.NEGATIVE_INFINITY)) : small / 2f;
            case DOUBLE -> odd ? pick(random, List.of(Double.NaN, -0d, Double.POSITIVE_INFINITY, 0.1)) : small / 4d;
            case DECIMAL ->
                BigDecimal.valueOf(odd ? random.nextInt(2_000_000) - 1_000_000 : small * 25, 2)
                        .setScale(type.scale());
            case STRING ->
                Stream.generate(() -> pick(random, LETTERS))
                        .limit(random.nextInt(5))
                        .collect(Collectors.joining());
            case DATE -> LocalDate.of(odd ? 1969 : 2024, 1, 31).plusDays(small * 15L);
            default ->
                LocalDateTime.of(odd ? 1969 : 2024, 1, 31, 0, 0)
                        .plusHours(small * 12L)
                        .plusNanos(odd ? random.nextInt() * 1000L : 0);
        };
    }

    public static Block flatBlock(Random random, int rows) {
        List<Column> columns = new ArrayList<>();
        for (SchemaField field : SCHEMA.fields()) {
            List<Object> values = new ArrayList<>();
            for (int row = 0; row < rows; row++) {
                values.add(random.nextInt(6) == 0 ? null : value(random, field.type()));
            }
            columns.add(Column.of(field.type(), values));
        }
        return Block.of(SCHEMA, rows, columns);
    }

    /** Returns the same rows, with offsets, dictionaries, unused entries and other values under the nulls. */
    public static Block reencoded(Random random, Block flat) {
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < SCHEMA.size(); i++) {
            DataType type = SCHEMA.type(i);
            List<Object> entries = new ArrayList<>(List.of(value(random, type)));
            int padding = random.nextInt(70);
            int[] ids = new int[padding + flat.rowCount()];
            for (int row = 0; row < flat.rowCount(); row++) {
                Object value = Objects.requireNonNullElse(flat.column(i).value(type, row), value(random, type));
                if (!entries.contains(value)) {
                    entries.add(value);
                }
                ids[padding + row] = entries.indexOf(value);
            }
            Column encoded = new DictionaryColumn(IntColumn.of(ids), Column.of(type, entries));
            Column chosen = random.nextBoolean() ? encoded : encoded.flat();
            columns.add(
                    chosen.slice(padding, flat.rowCount()).masked(flat.column(i).validity()));
        }
        return flat.withColumns(SCHEMA, columns);
    }

    /** Returns a block that repeats one row, in constant columns. */
    static Block repeated(Block block, int row, int times) {
        List<Column> columns = block.columns().stream()
                .<Column>map(column -> new ConstantColumn(column.slice(row, 1), times))
                .toList();
        return Block.of(block.schema(), times, columns);
    }

    static Block column(DataType type, Object... values) {
        return Block.of(Schema.of("x", type), values.length, List.of(Column.of(type, Arrays.asList(values))));
    }

    static List<Object> values(Column column, DataType type) {
        return IntStream.range(0, column.size())
                .mapToObj(row -> column.value(type, row))
                .toList();
    }

    static List<Object> evaluate(Expr expr, Block block) {
        BoundExpr bound = expr.bind(block.schema());
        return values(bound.evaluate(block), bound.field().type());
    }
}
