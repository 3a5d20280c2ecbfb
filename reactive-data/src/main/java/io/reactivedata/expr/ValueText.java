package io.reactivedata.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.error.internal.Quotes;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells single values and reads them back, the same in every locale. */
final class ValueText {
    private static final Pattern NUMBER = Pattern.compile("[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d{1,9})?");
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final DateTimeFormatter MOMENT = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private ValueText() {}

    static String format(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        return value instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : value.toString();
    }

    /** Spells a value as a constant in an expression. */
    static String quote(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        boolean bare = value instanceof Number || value instanceof Boolean || value instanceof byte[];
        return bare ? format(value) : "'" + format(value).replace("'", "''") + "'";
    }

    static String brief(@Nullable Object value) {
        return value instanceof String text ? Quotes.of(text) : Quotes.value(quote(value));
    }

    static String decode(byte[] utf8) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(utf8)).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /**
     * Reads text as a value of the type's family, which may yet be too large or too fine for the type. Throws an {@link
     * IllegalArgumentException} or {@link DateTimeException} if the text is of another form.
     */
    static Object parse(String text, DataType type) {
        String bare = text.trim();
        return switch (type.kind()) {
            case BOOLEAN -> parseBoolean(bare);
            case INT, LONG, DECIMAL -> parseExact(bare);
            case FLOAT, DOUBLE -> parseFloating(bare, type);
            case UUID -> UUID.fromString(matching(UUID_TEXT, bare));
            case TIME -> LocalTime.parse(bare);
            case DATE, TIMESTAMP, INSTANT -> parseMoment(bare);
            default -> text.getBytes(UTF_8);
        };
    }

    /** Says what a conversion would have taken. */
    static String expected(DataType from, DataType to) {
        return switch (to.kind()) {
            case BOOLEAN -> from.isNumeric() ? "0 or 1" : "true or false";
            case STRING -> "valid UTF-8";
            case UUID -> "32 hexadecimal digits in groups of 8-4-4-4-12";
            case DATE -> "a date such as 2024-12-31";
            case TIME -> "a time such as 23:59:00";
            case TIMESTAMP, INSTANT -> "a date and time such as 2024-12-31T23:59:00";
            default -> "a finite number";
        };
    }

    private static String matching(Pattern form, String text) {
        if (!form.matcher(text).matches()) {
            throw new IllegalArgumentException();
        }
        return text;
    }

    private static boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static Number parseExact(String text) {
        if (text.length() > 2 * DataType.MAX_DIGITS) {
            // No type holds it, and parsing takes quadratic time.
            throw new ArithmeticException();
        }
        return new BigDecimal(matching(NUMBER, text));
    }

    private static double parseFloating(String text, DataType type) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> parseFinite(matching(NUMBER, text), type);
        };
    }

    private static double parseFinite(String number, DataType type) {
        double nearest = type.kind() == DataKind.FLOAT ? Float.parseFloat(number) : Double.parseDouble(number);
        if (Double.isInfinite(nearest)
                || (nearest == 0 && parseExact(number) instanceof BigDecimal exact && exact.signum() != 0)) {
            throw new ArithmeticException();
        }
        return nearest;
    }

    private static Object parseMoment(String text) {
        return MOMENT.parseBest(text.replace(' ', 'T'), Instant::from, LocalDateTime::from, LocalDate::from);
    }
}
