package io.reactivedata.text.internal.value;

import static io.reactivedata.block.TickUnit.MICROS;
import static io.reactivedata.block.TickUnit.MILLIS;
import static io.reactivedata.block.TickUnit.NANOS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueParserTest {
    private static final ValueFormat GUESSED = ValueFormat.PLAIN.withGuessed(true);

    private final Random random = new Random(1);

    /** Returns null for a misfit. Digits follow the value, so that reading past its end shows. */
    private static Object parse(DataType type, ValueFormat format, String text) {
        byte[] data = ("7" + text + "7.7777777777777777777").getBytes(UTF_8);
        ColumnBuilder column = ColumnBuilder.of(type, 1);
        boolean fits = ValueParser.of(type, format).append(data, 1, 1 + text.getBytes(UTF_8).length, column);
        assertThat(column.size()).isEqualTo(fits ? 1 : 0);
        return fits ? column.build().value(type, 0) : null;
    }

    private static Object parse(DataType type, String text) {
        return parse(type, ValueFormat.PLAIN, text);
    }

    private String randomText(String alphabet, int longest) {
        StringBuilder text = new StringBuilder();
        random.ints(1 + random.nextInt(longest), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
        return text.toString();
    }

    private static Object orNull(Supplier<Object> parse) {
        try {
            return parse.get();
        } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
            return null;
        }
    }

    @Test
    void numbersAgreeWithTheJdk() {
        for (int i = 0; i < 50_000; i++) {
            String text = randomText("0123456789".repeat(3) + "0000..-+/:", 21);
            assertThat(parse(DataType.DOUBLE, text)).as(text).isEqualTo(orNull(() -> Double.parseDouble(text)));
            assertThat(parse(DataType.FLOAT, text)).as(text).isEqualTo(orNull(() -> Float.parseFloat(text)));
            assertThat(parse(DataType.LONG, text))
                    .as(text)
                    .isEqualTo(orNull(() -> new BigDecimal(text).longValueExact()));
            assertThat(parse(DataType.INT, text))
                    .as(text)
                    .isEqualTo(orNull(() -> new BigDecimal(text).intValueExact()));
        }
    }

    @Test
    void datesAgreeWithTheJdk() {
        for (int i = 0; i < 50_000; i++) {
            int year = i % 2 == 0 ? 1890 + random.nextInt(220) : random.nextInt(10_000);
            String text = String.format(Locale.ROOT, "%04d-%02d-%02d", year, random.nextInt(14), random.nextInt(33));
            assertThat(parse(DataType.DATE, GUESSED, text)).as(text).isEqualTo(orNull(() -> LocalDate.parse(text)));
        }
    }

    @Test
    void aValueMayEndWithItsArray() {
        ColumnBuilder column = ColumnBuilder.of(DataType.DOUBLE, 1);
        ValueParser.of(DataType.DOUBLE, GUESSED).append("-1.5".getBytes(UTF_8), 0, 4, column);
        assertThat(column.build().value(DataType.DOUBLE, 0)).isEqualTo(-1.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"007", "+4915112345", "9007199254740993", "0.12345678901234567891", "1e-999"})
    void aGuessedDoubleTakesNothingThatItWouldChange(String text) {
        assertThat(parse(DataType.DOUBLE, GUESSED, text)).isNull();
        assertThat(parse(DataType.DOUBLE, text)).isEqualTo(Double.parseDouble(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "1e", "1e999", "0x10", "1d", "1_000", "1,5", "--1", "nano"})
    void refusesWhatIsNoDouble(String text) {
        assertThat(parse(DataType.DOUBLE, text)).isNull();
    }

    @Test
    void decimalsAreExactOrRefused() {
        DataType money = DataType.decimal(5, 2);
        assertThat(parse(money, "-1.5")).isEqualTo(new BigDecimal("-1.50"));
        assertThat(parse(money, "1.2500")).isEqualTo(new BigDecimal("1.25"));
        assertThat(parse(money, "1e2")).isEqualTo(new BigDecimal("100.00"));
        assertThat(parse(money, "1.255")).isNull();
        assertThat(parse(money, "1000")).isNull();
    }

    @Test
    void aStatedBooleanHasMoreSpellings() {
        assertThat(parse(DataType.BOOLEAN, "Y")).isEqualTo(true);
        assertThat(parse(DataType.BOOLEAN, "0")).isEqualTo(false);
        assertThat(parse(DataType.BOOLEAN, GUESSED, "FALSE")).isEqualTo(false);
        assertThat(parse(DataType.BOOLEAN, GUESSED, "1")).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-03-01T08:15Z",
                "2024-03-01 08:15:00 UTC",
                "2024-03-01 10:15:00+02",
                "2024-03-01T13:45:00.000+0530",
                "2024-02-29 23:15:00 -09:00"
            })
    void offsetsGoToUtc(String text) {
        assertThat(parse(DataType.instant(MICROS), GUESSED, text)).isEqualTo(Instant.parse("2024-03-01T08:15:00Z"));
    }

    @Test
    void aTimestampIsNeverRoundedOrMovedToAnotherZone() {
        assertThat(parse(DataType.timestamp(MILLIS), "2024-03-01T08:15:00.0001"))
                .isNull();
        assertThat(parse(DataType.timestamp(NANOS), "2300-01-01T00:00:00")).isNull();
        assertThat(parse(DataType.timestamp(MICROS), "2024-03-01T08:15:00Z")).isNull();
        assertThat(parse(DataType.instant(MICROS), "2024-03-01T08:15:00")).isNull();
    }

    @Test
    void aZonePlacesLocalTimesButNotThoseThatItSkips() {
        ValueFormat berlin = ValueFormat.PLAIN.withZone(ZoneId.of("Europe/Berlin"));
        assertThat(parse(DataType.instant(MICROS), berlin, "2024-07-01 12:00"))
                .isEqualTo(Instant.parse("2024-07-01T10:00:00Z"));
        assertThat(parse(DataType.instant(MICROS), berlin, "2024-03-31 02:30")).isNull();
    }

    @Test
    void patternsAreStrictAndComeBeforeIso() {
        assertThat(parse(DataType.DATE, GUESSED.withDatePattern("d MMM yyyy"), "3 APR 2024"))
                .isEqualTo(LocalDate.of(2024, 4, 3));
        assertThat(parse(DataType.DATE, GUESSED.withDatePattern("uuuu-dd-MM"), "2024-03-04"))
                .isEqualTo(LocalDate.of(2024, 4, 3));
        assertThat(parse(DataType.DATE, GUESSED.withDatePattern("dd/MM/yyyy"), "30/02/2024"))
                .isNull();
        ValueFormat halfDay = ValueFormat.PLAIN.withTimestampPattern("dd/MM/yyyy hh:mm");
        assertThat(parse(DataType.timestamp(MICROS), halfDay, "01/02/2024 03:04"))
                .isNull();
    }

    @Test
    void whatIsPrintedReadsBack() {
        for (int i = 0; i < 5_000; i++) {
            long bits = random.nextLong() >> random.nextInt(64);
            Instant instant = Instant.ofEpochSecond(0, bits);
            assertRoundTrip(DataType.LONG, bits);
            assertRoundTrip(DataType.INT, (int) bits);
            assertRoundTrip(DataType.DOUBLE, Double.longBitsToDouble(random.nextLong()));
            assertRoundTrip(DataType.DOUBLE, (double) bits / 1000);
            assertRoundTrip(DataType.FLOAT, Float.intBitsToFloat(random.nextInt()));
            assertRoundTrip(DataType.decimal(18, i % 19), BigDecimal.valueOf(bits / 10, i % 19));
            assertRoundTrip(DataType.decimal(40, 5), new BigDecimal(new BigInteger(120, random).negate(), 5));
            assertRoundTrip(DataType.DATE, LocalDate.ofEpochDay(bits >> 32));
            assertRoundTrip(DataType.time(NANOS), LocalTime.ofInstant(instant, ZoneOffset.UTC));
            assertRoundTrip(DataType.instant(NANOS), instant);
            assertRoundTrip(
                    DataType.timestamp(MILLIS), LocalDateTime.ofInstant(Instant.ofEpochMilli(bits), ZoneOffset.UTC));
            assertRoundTrip(DataType.UUID, new UUID(bits, random.nextLong()));
            assertRoundTrip(DataType.BINARY, BigInteger.valueOf(bits).toByteArray());
        }
        assertRoundTrip(DataType.LONG, Long.MIN_VALUE);
        List.of(-0.0, Double.NaN, Double.NEGATIVE_INFINITY).forEach(value -> assertRoundTrip(DataType.DOUBLE, value));
    }

    @Test
    void doublesArePrintedBrieflyAndNeverAsIntegers() {
        assertThat(List.of(0.1, 17.0, -0.000001, 12345678901.5, Double.valueOf("2e23"), 1e-9))
                .map(value -> print(DataType.DOUBLE, value))
                .containsExactly("0.1", "17.0", "-0.000001", "12345678901.5", "2.0E23", "1.0E-9");
    }

    private static void assertRoundTrip(DataType type, Object value) {
        String text = print(type, value);
        assertThat(parse(type, text)).as(text).isEqualTo(value);
    }

    private static String print(DataType type, Object value) {
        ByteText text = new ByteText(0);
        ValuePrinter.of(type, Column.of(type, List.of(value))).print(0, text);
        return new String(text.toArray(), UTF_8);
    }
}
