package io.reactivedata.r2dbc;

import io.reactivedata.block.DataKind;
import io.reactivedata.error.ValueException;
import io.reactivedata.r2dbc.SqlColumn.Match;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;

/**
 * Reads PostgreSQL's values. Decimals and times come as the text of a number, because they can be what Java's classes
 * cannot: NaN, infinite, or 24:00.
 */
final class PostgresValues {
    private static final int SECONDS_PER_DAY = 86_400;

    private PostgresValues() {}

    static String select(String quoted, SqlColumn column) {
        if (isTime(column)) {
            return "extract(epoch FROM " + quoted + ")::text";
        }
        return column.match() != Match.SAME || column.type().kind() == DataKind.DECIMAL ? quoted + "::text" : quoted;
    }

    static Class<?> fetchedClass(SqlColumn column) {
        return isNumberAsText(column) ? String.class : SqlTypes.driverClass(column.type());
    }

    static Object decode(Object fetched, SqlColumn column) {
        if (!isNumberAsText(column)) {
            return fetched instanceof Object[] elements ? Arrays.asList(elements) : fetched;
        }
        Number number = SqlTypes.parseNumber((String) fetched, column.type());
        return switch (column.type().kind()) {
            case DATE -> LocalDate.ofInstant(instant(number), ZoneOffset.UTC);
            case TIME -> timeOfDay(instant(number));
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(number), ZoneOffset.UTC);
            case INSTANT -> instant(number);
            default -> number;
        };
    }

    private static Instant instant(Number seconds) {
        BigDecimal exact = (BigDecimal) seconds;
        long whole = exact.longValue();
        return Instant.ofEpochSecond(
                whole,
                exact.subtract(BigDecimal.valueOf(whole)).movePointRight(9).longValue());
    }

    private static LocalTime timeOfDay(Instant sinceMidnight) {
        if (sinceMidnight.getEpochSecond() >= SECONDS_PER_DAY) {
            throw new ValueException("Cannot store 24:00 as a time of day");
        }
        return LocalTime.ofInstant(sinceMidnight, ZoneOffset.UTC);
    }

    private static boolean isNumberAsText(SqlColumn column) {
        return isTime(column)
                || column.match() == Match.ANY_NUMBER
                || column.type().kind() == DataKind.DECIMAL;
    }

    private static boolean isTime(SqlColumn column) {
        return switch (column.type().kind()) {
            case DATE, TIME, TIMESTAMP, INSTANT -> true;
            default -> false;
        };
    }
}
