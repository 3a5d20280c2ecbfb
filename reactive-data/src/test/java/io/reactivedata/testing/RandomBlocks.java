package io.reactivedata.testing;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded schemas and values of every storage, nested too. */
public final class RandomBlocks {
    private static final List<DataType> PLAIN = List.of(
            DataType.BOOLEAN,
            DataType.INT,
            DataType.LONG,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.STRING,
            DataType.BINARY,
            DataType.UUID,
            DataType.DATE,
            DataType.decimal(10, 2),
            DataType.decimal(30, 2),
            DataType.instant(TickUnit.MILLIS));

    private final Random random;

    public RandomBlocks(long seed) {
        random = new Random(seed);
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public Schema schema(int depth) {
        return Schema.of(IntStream.rangeClosed(0, below(4))
                .mapToObj(i -> SchemaField.of("c" + i, type(depth)))
                .toList());
    }

    private DataType type(int depth) {
        return switch (depth == 0 ? 3 : below(8)) {
            case 0 -> DataType.list(type(depth - 1));
            case 1 -> DataType.map(DataType.STRING, type(depth - 1));
            case 2 -> DataType.struct(schema(depth - 1));
            default -> PLAIN.get(below(PLAIN.size()));
        };
    }

    public List<Row> rows(Schema schema, int count) {
        return Stream.generate(() -> row(schema)).limit(count).toList();
    }

    private Row row(Schema schema) {
        return Row.of(
                schema,
                schema.fields().stream().map(field -> valueOrNull(field.type())).toArray());
    }

    /** Returns a slice of a longer block whose columns are flat, constant or dictionaries. */
    public Block block(Schema schema, int rows) {
        int skipped = below(70);
        List<Column> columns = schema.fields().stream()
                .map(field -> column(field.type(), skipped + rows))
                .toList();
        return Block.of(schema, skipped + rows, columns).slice(skipped, rows);
    }

    private Column column(DataType type, int size) {
        return switch (below(4)) {
            case 0 -> Column.constant(type, valueOrNull(type), size);
            case 1 -> {
                List<Integer> ids = Stream.generate(() -> below(5) == 0 ? null : Integer.valueOf(below(3)))
                        .limit(size)
                        .toList();
                Column dictionary = Column.of(type, List.of(value(type), value(type), value(type)));
                yield new DictionaryColumn((IntColumn) Column.of(DataType.INT, ids), dictionary);
            }
            default ->
                Column.of(
                        type,
                        Stream.generate(() -> valueOrNull(type)).limit(size).toList());
        };
    }

    private Object valueOrNull(DataType type) {
        return below(5) == 0 ? null : value(type);
    }

    private Object value(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case INT -> random.nextInt();
            case LONG -> random.nextLong();
            case FLOAT -> Float.intBitsToFloat(random.nextInt());
            case DOUBLE -> Double.longBitsToDouble(random.nextLong());
            case STRING -> text();
            case BINARY -> text().getBytes(StandardCharsets.UTF_16);
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case DATE -> LocalDate.ofEpochDay(below(100_000) - 50_000);
            case DECIMAL -> BigDecimal.valueOf(random.nextInt(), 2);
            case INSTANT -> Instant.ofEpochMilli(random.nextLong() >> 20);
            case LIST ->
                Stream.generate(() -> valueOrNull(type.elementType()))
                        .limit(below(4))
                        .toList();
            case MAP -> map(type.fields().type(1));
            case STRUCT -> row(type.fields());
            default -> throw new IllegalArgumentException("No values of " + type);
        };
    }

    private Map<String, Object> map(DataType values) {
        Map<String, Object> map = new LinkedHashMap<>();
        IntStream.range(0, below(3)).forEach(i -> map.put(text(), valueOrNull(values)));
        return map;
    }

    private String text() {
        return List.of("", "a", "é", "日本", "😀").get(below(5)).repeat(below(4));
    }
}
