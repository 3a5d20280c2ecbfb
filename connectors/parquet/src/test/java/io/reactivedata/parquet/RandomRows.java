package io.reactivedata.parquet;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import io.reactivedata.parquet.internal.format.Float16;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded schemas and rows, with the repeats, runs, nulls and extremes that encodings treat differently. */
final class RandomRows {
    /** Those that DuckDB writes back unchanged. */
    static final List<SchemaField> COMMON_TYPES = List.of(
            plain(DataType.BOOLEAN),
            plain(DataType.INT),
            plain(DataType.LONG),
            plain(DataType.FLOAT),
            plain(DataType.DOUBLE),
            plain(DataType.STRING),
            plain(DataType.BINARY),
            plain(DataType.UUID),
            plain(DataType.DATE),
            plain(DataType.decimal(7, 2)),
            plain(DataType.decimal(18, 0)),
            plain(DataType.decimal(19, 4)),
            plain(DataType.decimal(38, 10)),
            plain(DataType.time(TickUnit.MICROS)),
            plain(DataType.timestamp(TickUnit.MICROS)),
            plain(DataType.timestamp(TickUnit.NANOS)),
            plain(DataType.instant(TickUnit.MICROS)),
            hinted(DataType.INT, "int8"),
            hinted(DataType.INT, "uint16"),
            hinted(DataType.LONG, "uint32"),
            hinted(DataType.decimal(20, 0), "uint64"));

    static final List<SchemaField> ALL_TYPES = Stream.concat(
                    COMMON_TYPES.stream(),
                    Stream.of(
                            plain(DataType.decimal(60, 5)),
                            plain(DataType.time(TickUnit.MILLIS)),
                            plain(DataType.time(TickUnit.NANOS)),
                            plain(DataType.instant(TickUnit.MILLIS)),
                            hinted(DataType.FLOAT, "float16"),
                            hinted(DataType.STRING, "enum")))
            .toList();

    private static final double[] SPECIAL = {0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    private static final String[] SYLLABLES = {"a", "b", "é", "名", "🌲", "\0", "long-shared-prefix/".repeat(4)};

    private final Random random;
    private final List<SchemaField> types;

    RandomRows(Random random, List<SchemaField> types) {
        this.random = random;
        this.types = types;
    }

    private static SchemaField plain(DataType type) {
        return SchemaField.of("x", type);
    }

    private static SchemaField hinted(DataType type, String parquetType) {
        return new SchemaField("x", type, true, Map.of("parquet.type", parquetType));
    }

    /** Returns a column of each type, and some nested ones. */
    Block block(int rows) {
        List<SchemaField> fields = new ArrayList<>();
        types.forEach(type -> fields.add(type.withName("c" + fields.size()).withNullable(random.nextInt(4) > 0)));
        for (int i = 0; i < 5; i++) {
            fields.add(field("c" + fields.size(), 3));
        }
        return Block.of(
                Schema.of(fields),
                rows,
                fields.stream()
                        .map(field -> Column.of(field.type(), values(field, rows)))
                        .toList());
    }

    private SchemaField field(String name, int depth) {
        SchemaField field = switch (depth == 0 ? -1 : random.nextInt(4)) {
            case 0 -> plain(DataType.list(field("element", depth - 1)));
            case 1 -> plain(DataType.map(plain(DataType.STRING).withNullable(false), field("value", depth - 1)));
            case 2 -> plain(DataType.struct(Schema.of(field("a", depth - 1), field("b", depth - 1))));
            default -> types.get(random.nextInt(types.size()));
        };
        return field.withName(name).withNullable(random.nextInt(4) > 0);
    }

    List<Object> values(SchemaField field, int count) {
        double nulls = new double[] {0, 0.02, 0.5, 0.98}[random.nextInt(4)];
        double repeats = new double[] {0, 0.5, 0.97}[random.nextInt(3)];
        int distinct = new int[] {1, 3, 40, count}[random.nextInt(4)];
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (i > 0 && random.nextDouble() < repeats) {
                values.add(values.get(i - 1));
            } else {
                values.add(i < distinct ? value(field, nulls) : values.get(random.nextInt(i)));
            }
        }
        return values;
    }

    Object value(SchemaField field, double nulls) {
        if (field.nullable() && random.nextDouble() < nulls) {
            return null;
        }
        DataType type = field.type();
        String hint = field.hints().getOrDefault("parquet.type", "");
        long bits = random.nextLong() >> (random.nextBoolean() ? 0 : random.nextInt(64));
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case INT -> hint.equals("int8") ? (byte) bits : hint.equals("uint16") ? (int) bits & 0xffff : (int) bits;
            case LONG -> hint.equals("uint32") ? bits & 0xffffffffL : bits;
            case FLOAT -> hint.isEmpty() ? (float) floating() : Float16.toFloat((int) bits);
            case DOUBLE -> floating();
            case DECIMAL -> hint.isEmpty() ? decimal(type) : new BigDecimal(Long.toUnsignedString(bits));
            case STRING -> text();
            case BINARY -> bytes();
            case UUID -> new UUID(bits, random.nextLong());
            case DATE -> LocalDate.ofEpochDay(bits % 500_000);
            case TIME -> LocalTime.ofInstant(instant(bits, type), ZoneOffset.UTC);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(bits, type), ZoneOffset.UTC);
            case INSTANT -> instant(bits, type);
            case LIST -> elements(type.fields().field(0));
            case MAP -> {
                Map<Object, Object> map = new LinkedHashMap<>();
                elements(type.fields().field(1)).forEach(value -> map.put(text(), value));
                yield map;
            }
            case STRUCT ->
                Row.of(
                        type.fields(),
                        value(type.fields().field(0), 0.2),
                        value(type.fields().field(1), 0.2));
        };
    }

    private List<Object> elements(SchemaField element) {
        return Stream.generate(() -> value(element, 0.2))
                .limit(random.nextInt(4))
                .toList();
    }

    private double floating() {
        return random.nextInt(60) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : random.nextGaussian() * 1000;
    }

    private BigDecimal decimal(DataType type) {
        BigInteger digits = new BigInteger(256, random).mod(BigInteger.TEN.pow(1 + random.nextInt(type.precision())));
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
    }

    private String text() {
        return Stream.generate(() -> SYLLABLES[random.nextInt(SYLLABLES.length)])
                .limit(random.nextInt(6))
                .collect(Collectors.joining());
    }

    private byte[] bytes() {
        byte[] bytes = new byte[random.nextInt(random.nextBoolean() ? 10 : 100)];
        random.nextBytes(bytes);
        Arrays.fill(bytes, 0, random.nextInt(8) == 0 ? bytes.length : 0, (byte) -1);
        return bytes;
    }

    private static Instant instant(long bits, DataType type) {
        long ticks = bits % (4_000_000_000L * type.unit().perSecond());
        return Instant.ofEpochSecond(type.unit().seconds(ticks), type.unit().nanos(ticks));
    }
}
