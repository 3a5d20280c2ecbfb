package io.reactivedata.internal.bind;

import static io.reactivedata.internal.bind.Bindings.block;
import static io.reactivedata.internal.bind.Bindings.read;
import static io.reactivedata.internal.bind.Bindings.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.TickUnit;
import io.reactivedata.block.Validity;
import io.reactivedata.record.Decimal;
import io.reactivedata.record.Resolution;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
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
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    private record Plain(boolean z, byte b, short s, int i, long l, float f, double d) {}

    private record Boxed(Boolean z, Byte b, Short s, Integer i, Long l, Float f, Double d) {}

    private record Values(
            String text,
            UUID id,
            DayOfWeek day,
            BigDecimal wide,
            @Decimal(precision = 9, scale = 2) BigDecimal narrow,
            BigInteger whole,
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            Instant instant) {}

    private record Everything(
            Plain plain,
            Boxed boxed,
            Optional<Values> values,
            List<List<String>> lists,
            Map<String, Optional<Plain>> map,
            Set<DayOfWeek> days) {}

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void recordsComeBackEqualHoweverTheirBlockIsCut(long seed) {
        Samples samples = new Samples(new Random(seed));
        List<Everything> records =
                Stream.generate(samples::everything).limit(300).toList();
        Block block = write(Everything.class, records);
        int[] picks = samples.random.ints(500, 0, 300).toArray();
        List<Column> encoded = block.columns().stream()
                .map(column -> asDictionary(column, picks))
                .toList();

        List<Everything> picked = Arrays.stream(picks).mapToObj(records::get).toList();
        assertThat(block.schema()).isEqualTo(Binding.of(Everything.class).schema());
        assertThat(read(Everything.class, block)).isEqualTo(records);
        assertThat(read(Everything.class, block.slice(67, 130))).isEqualTo(records.subList(67, 197));
        assertThat(read(Everything.class, block.slice(300, 0))).isEmpty();
        assertThat(read(Everything.class, block.take(picks, 500))).isEqualTo(picked);
        assertThat(read(Everything.class, Block.of(block.schema(), 500, encoded)))
                .isEqualTo(picked);
    }

    private static Column asDictionary(Column column, int[] picks) {
        int[] present = IntStream.range(0, column.size())
                .filter(row -> !column.isNull(row))
                .toArray();
        int[] ids = Arrays.stream(picks)
                .map(row -> Math.max(0, Arrays.binarySearch(present, row)))
                .toArray();
        return new DictionaryColumn(
                new IntColumn(ids, ids.length, column.validity().take(picks, picks.length)),
                column.take(present, present.length));
    }

    @Test
    void aWrittenRecordHoldsTheValuesThatARowShows() {
        Values values = new Values(
                "İı€😀",
                new UUID(-1, 2),
                DayOfWeek.FRIDAY,
                new BigDecimal("-1.5"),
                new BigDecimal("2.5"),
                BigInteger.TEN.pow(30),
                LocalDate.of(1, 1, 1),
                LocalTime.MAX,
                LocalDateTime.parse("1969-12-31T23:59:59.999999999"),
                Instant.parse("2024-02-29T01:02:03.000000004Z"));

        assertThat(write(Values.class, List.of(values)).row(0))
                .hasToString("{text=İı€😀, id=ffffffff-ffff-ffff-0000-000000000002, day=FRIDAY,"
                        + " wide=-1.500000000000000000, narrow=2.50, whole=1000000000000000000000000000000,"
                        + " date=0001-01-01, time=23:59:59.999999999, local=1969-12-31T23:59:59.999999999,"
                        + " instant=2024-02-29T01:02:03.000000004Z}");
    }

    @Test
    void arraysComeBackEqual() {
        @SuppressWarnings("ArrayRecordComponent")
        record Arrayed(byte[] b, boolean[] z, short[] s, int[] i, long[] l, float[] f, double[] d) {}
        Arrayed full = new Arrayed(
                new byte[] {-1, 0},
                new boolean[] {true, false},
                new short[] {Short.MIN_VALUE},
                new int[] {},
                new long[] {1, 2, 3},
                new float[] {Float.NaN},
                new double[] {-0.0, 1e300});
        List<Arrayed> records = List.of(full, new Arrayed(null, null, null, null, null, null, null), full);

        assertThat(read(Arrayed.class, write(Arrayed.class, records).slice(1, 2)))
                .usingRecursiveComparison()
                .withComparatorForType(Float::compare, Float.class)
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(records.subList(1, 3));
    }

    @Test
    void oneAccentAnywhereInAColumnIsDecoded() {
        for (int position = 0; position < 20; position++) {
            List<String> texts = List.of("plain", "x".repeat(position) + "é" + "x".repeat(19 - position), "");

            assertThat(read(String.class, write(String.class, texts))).isEqualTo(texts);
            assertThat(read(String.class, write(String.class, texts).slice(0, 1)))
                    .containsExactly("plain");
        }
    }

    @Test
    void aScalarIsOneColumnNamedValue() {
        Block block = write(Long.class, List.of(7L, Long.MIN_VALUE));

        assertThat(block.schema()).isEqualTo(Schema.of("value", DataType.LONG));
        assertThat(read(Long.class, block)).containsExactly(7L, Long.MIN_VALUE);
    }

    @Test
    void aRecordWithoutComponentsKeepsItsCount() {
        record Tick() {}

        assertThat(read(Tick.class, write(Tick.class, List.of(new Tick(), new Tick()))))
                .hasSize(2);
    }

    @Test
    void microsecondsReachTheEndsOfTheCalendar() {
        record Span(@Resolution(TickUnit.MICROS) List<Instant> ends) {}
        Span span =
                new Span(List.of(Instant.parse("0001-01-01T00:00:00Z"), Instant.parse("9999-12-31T23:59:59.999999Z")));

        assertThat(read(Span.class, write(Span.class, List.of(span)))).containsExactly(span);
    }

    @Test
    void aMapKeepsItsStoredOrder() {
        record Ranks(Map<String, Integer> ranks) {}
        Map<String, Integer> ranks = new LinkedHashMap<>();
        List.of("z", "a", "m").forEach(key -> ranks.put(key, ranks.size()));

        assertThat(read(Ranks.class, write(Ranks.class, List.of(new Ranks(ranks))))
                        .get(0)
                        .ranks()
                        .keySet())
                .containsExactly("z", "a", "m");
    }

    @Test
    void aDictionaryEntryIsDecodedOnceForABlock() {
        record Named(String name) {}
        Column names = new DictionaryColumn(
                new IntColumn(new int[] {1, 0, 0, 1}, 4, Validity.of(new long[] {0b1011})),
                Column.of(DataType.STRING, List.of("a", "b")));

        List<Named> records = read(Named.class, block("name", DataType.STRING, names));

        assertThat(records).extracting(Named::name).containsExactly("b", "a", null, "b");
        assertThat(records.get(0).name()).isSameAs(records.get(3).name());
    }

    @Test
    void constantColumnsAreRead() {
        record Fixed(long number, String text, String nothing) {}
        Block block = Block.of(
                Binding.of(Fixed.class).schema(),
                2,
                List.of(
                        Column.constant(DataType.LONG, 3L, 2),
                        Column.constant(DataType.STRING, "x", 2),
                        Column.constant(DataType.STRING, null, 2)));

        assertThat(read(Fixed.class, block)).containsExactly(new Fixed(3, "x", null), new Fixed(3, "x", null));
    }

    @Test
    void rowsDoNotShareAByteArray() {
        List<byte[]> arrays =
                read(byte[].class, block("b", DataType.BINARY, Column.constant(DataType.BINARY, new byte[] {1}, 2)));

        assertThat(arrays.get(0)).isEqualTo(arrays.get(1)).isNotSameAs(arrays.get(1));
    }

    @Test
    void rowsAreWrittenByName() {
        Schema schema = Schema.of("a", DataType.LONG).and("b", DataType.STRING);
        Binding<Row> binding = Binding.rows(schema);
        RowWriter<Row> writer = binding.writer(0);

        writer.add(Row.of(schema.select(List.of("b", "a")), "x", 1));

        assertThat(binding.reader(schema).open(writer.build()).apply(0)).isEqualTo(Row.of(schema, 1L, "x"));
    }

    @Test
    void aBindingSurvivesSerialization() throws Exception {
        List<Binding<?>> bindings = List.of(
                Binding.of(Everything.class), Binding.of(String.class), Binding.rows(Schema.of("a", DataType.INT)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(bindings);
        }

        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(in.readObject()).isEqualTo(bindings);
        }
    }

    private record Samples(Random random) {
        Everything everything() {
            Map<String, Optional<Plain>> map = new LinkedHashMap<>();
            some(this::text).forEach(key -> map.put(key, Optional.ofNullable(maybe(this::plain))));
            return new Everything(
                    maybe(this::plain),
                    maybe(this::boxed),
                    Optional.ofNullable(maybe(this::values)),
                    maybe(() -> some(() -> maybe(() -> some(() -> maybe(this::text))))),
                    maybe(() -> map),
                    maybe(() -> Set.copyOf(some(this::day))));
        }

        Plain plain() {
            return new Plain(
                    random.nextBoolean(),
                    (byte) random.nextInt(),
                    (short) random.nextInt(),
                    random.nextInt(),
                    random.nextLong(),
                    Float.intBitsToFloat(random.nextInt()),
                    Double.longBitsToDouble(random.nextLong()));
        }

        Boxed boxed() {
            Plain plain = plain();
            return new Boxed(
                    maybe(plain::z),
                    maybe(plain::b),
                    maybe(plain::s),
                    maybe(plain::i),
                    maybe(plain::l),
                    maybe(plain::f),
                    maybe(plain::d));
        }

        Values values() {
            return new Values(
                    maybe(this::text),
                    maybe(() -> new UUID(random.nextLong(), random.nextLong())),
                    maybe(this::day),
                    maybe(() -> new BigDecimal(new BigInteger(120, random).negate(), 18)),
                    maybe(() -> BigDecimal.valueOf(random.nextInt(-999_999_999, 1_000_000_000), 2)),
                    maybe(() -> new BigInteger(100, random)),
                    maybe(() -> LocalDate.ofEpochDay(random.nextInt(-40_000, 40_000))),
                    maybe(() -> LocalTime.ofInstant(instant(), ZoneOffset.UTC)),
                    maybe(() -> LocalDateTime.ofInstant(instant(), ZoneOffset.UTC)),
                    maybe(this::instant));
        }

        Instant instant() {
            return Instant.ofEpochSecond(0, random.nextLong());
        }

        DayOfWeek day() {
            return DayOfWeek.of(random.nextInt(1, 8));
        }

        String text() {
            return String.join("", some(() -> List.of("a", "é", "€", "😀", "\0").get(random.nextInt(5))));
        }

        <V> V maybe(Supplier<V> value) {
            return random.nextInt(5) == 0 ? null : value.get();
        }

        <V> List<V> some(Supplier<V> value) {
            List<V> values = new ArrayList<>();
            for (int i = random.nextInt(4); i > 0; i--) {
                values.add(value.get());
            }
            return values;
        }
    }
}
