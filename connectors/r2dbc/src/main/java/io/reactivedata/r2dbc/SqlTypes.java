package io.reactivedata.r2dbc;

import io.reactivedata.block.DataType;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import io.reactivedata.error.ValueException;
import io.reactivedata.r2dbc.SqlColumn.Match;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates between the types of datasets and the names of SQL types. */
final class SqlTypes {
    private static final Pattern SIZE = Pattern.compile("\\((\\d{1,9})(?:, ?(\\d{1,9}))?\\)");
    private static final DataType ANY_NUMBER = DataType.decimal(38, 18);
    private static final int MICRO_DIGITS = 6;
    private static final int FLOAT_BITS = 24;

    private SqlTypes() {}

    /** Returns a type's name in a {@code CREATE TABLE}, if the database has one for it. */
    static Optional<String> nameOf(DataType type, Dialect dialect) {
        return Optional.ofNullable(
                switch (type.kind()) {
                    case BOOLEAN -> "boolean";
                    case INT -> "integer";
                    case LONG -> "bigint";
                    case FLOAT -> "real";
                    case DOUBLE -> "double precision";
                    case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
                    case STRING, NULL -> dialect.textType();
                    case BINARY -> "bytea";
                    case UUID -> "uuid";
                    case DATE -> "date";
                    case TIME -> "time" + fraction(type, dialect);
                    case TIMESTAMP -> "timestamp" + fraction(type, dialect);
                    case INSTANT -> "timestamp" + fraction(type, dialect) + " with time zone";
                    case LIST ->
                        dialect.hasArrays() && isElement(type.elementType())
                                ? nameOf(type.elementType(), dialect).orElseThrow() + "[]"
                                : null;
                    case MAP, STRUCT -> null;
                });
    }

    private static String fraction(DataType type, Dialect dialect) {
        return "(" + Math.min(digits(type.unit()), dialect.mostFractionDigits()) + ")";
    }

    static int digits(TickUnit unit) {
        return switch (unit) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> 9;
        };
    }

    static SqlColumn column(String name, String sqlType, boolean nullable) {
        String lower = sqlType.toLowerCase(Locale.ROOT);
        Matcher size = SIZE.matcher(lower);
        boolean sized = size.find();
        int first = sized ? Integer.parseInt(size.group(1)) : -1;
        int second = sized && size.group(2) != null ? Integer.parseInt(size.group(2)) : 0;
        String bare = size.replaceFirst("");
        DataType type = typeOf(bare, first, second);
        Match match = Match.SAME;
        if (type == null) {
            boolean number = bare.equals("numeric") || bare.equals("decfloat");
            type = number ? ANY_NUMBER : DataType.STRING;
            match = number ? Match.ANY_NUMBER : Match.AS_TEXT;
        }
        return new SqlColumn(
                new SchemaField(name, type, nullable, Map.of()), sqlType, match, sized ? first : MICRO_DIGITS);
    }

    private static @Nullable DataType typeOf(String name, int size, int scale) {
        if (name.endsWith("[]")) {
            DataType element = typeOf(name.substring(0, name.length() - 2), size, scale);
            return element != null && isElement(element) ? DataType.list(element) : null;
        }
        TickUnit unit = size > MICRO_DIGITS ? TickUnit.NANOS : size < 0 || size > 3 ? TickUnit.MICROS : TickUnit.MILLIS;
        return switch (name) {
            case "boolean" -> DataType.BOOLEAN;
            case "tinyint", "smallint", "integer" -> DataType.INT;
            case "bigint" -> DataType.LONG;
            case "real" -> DataType.FLOAT;
            case "double precision" -> DataType.DOUBLE;
            case "float" -> size > 0 && size <= FLOAT_BITS ? DataType.FLOAT : DataType.DOUBLE;
            case "numeric", "decimal" ->
                size > 0 && size <= DataType.MAX_DIGITS && scale <= size ? DataType.decimal(size, scale) : null;
            case "text", "character varying" -> DataType.STRING;
            case "bytea", "binary", "binary varying", "binary large object" -> DataType.BINARY;
            case "uuid" -> DataType.UUID;
            case "date" -> DataType.DATE;
            case "time", "time without time zone" -> DataType.time(unit);
            case "timestamp", "timestamp without time zone" -> DataType.timestamp(unit);
            case "timestamp with time zone" -> DataType.instant(unit);
            default -> null;
        };
    }

    private static boolean isElement(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, UUID -> true;
            default -> false;
        };
    }

    /** Returns the class in which drivers take and give a type. */
    static Class<?> driverClass(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.class;
            case INT -> Integer.class;
            case LONG -> Long.class;
            case FLOAT -> Float.class;
            case DOUBLE -> Double.class;
            case DECIMAL -> BigDecimal.class;
            case BINARY -> byte[].class;
            case UUID -> UUID.class;
            case DATE -> LocalDate.class;
            case TIME -> LocalTime.class;
            case TIMESTAMP -> LocalDateTime.class;
            case INSTANT -> OffsetDateTime.class;
            case LIST -> driverClass(type.elementType()).arrayType();
            case STRING, NULL, MAP, STRUCT -> String.class;
        };
    }

    /** Reads a number from its text: the nearest float or double, or else exactly. */
    static Number parseNumber(String text, DataType type) {
        try {
            return switch (type.kind()) {
                case DOUBLE -> Double.valueOf(text);
                case FLOAT -> Float.valueOf(text);
                default -> new BigDecimal(text);
            };
        } catch (NumberFormatException e) {
            throw new ValueException("Cannot store " + text + " as " + type, e);
        }
    }

    static Object forDriver(Object value) {
        return value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
    }
}
