package io.reactivedata.text.internal.value;

import io.reactivedata.block.TickUnit;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and timestamps. After a scan has found one, the other methods describe it. */
final class TimeScanner {
    /** What a text turned out to be. */
    enum Found {
        NOTHING,
        DATE,
        TIMESTAMP,
        INSTANT
    }

    private static final int SECONDS_PER_DAY = 86_400;
    private static final int LONGEST_FRACTION = 9;

    private final List<DateTimeFormatter> patterns = new ArrayList<>();
    private final boolean patternsFirst;
    private long seconds;
    private int nanos;

    TimeScanner(ValueFormat format) {
        if (format.datePattern() != null) {
            patterns.add(formatter(format.datePattern()));
        }
        if (format.timestampPattern() != null) {
            patterns.add(formatter(format.timestampPattern()));
        }
        patternsFirst = !patterns.isEmpty();
        if (!format.guessed()) {
            // Years past 9999 and named zones: too rare for inference to try on every text.
            patterns.add(DateTimeFormatter.ISO_LOCAL_DATE);
            patterns.add(DateTimeFormatter.ISO_DATE_TIME);
        }
    }

    static String checked(String pattern) {
        try {
            formatter(pattern);
            return pattern;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot use the pattern '" + pattern + "': " + e.getMessage(), e);
        }
    }

    /** Strict, so that 30 February is not moved. That needs an era wherever the year is spelt yyyy. */
    private static DateTimeFormatter formatter(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /** Tries the user's patterns first, since one may look like ISO's with day and month swapped. */
    Found scan(byte[] data, int from, int to) {
        Found found = patternsFirst ? scanPatterns(data, from, to) : Found.NOTHING;
        if (found == Found.NOTHING) {
            found = scanIso(data, from, to);
        }
        if (found == Found.NOTHING && !patternsFirst) {
            found = scanPatterns(data, from, to);
        }
        return found;
    }

    private Found scanIso(byte[] data, int from, int to) {
        int day = IsoDates.epochDay(data, from, Math.min(to, from + IsoDates.LENGTH));
        if (day == IsoDates.NONE) {
            return Found.NOTHING;
        }
        seconds = (long) day * SECONDS_PER_DAY;
        nanos = 0;
        int at = from + IsoDates.LENGTH;
        if (at == to) {
            return Found.DATE;
        }
        at = data[at] == 'T' || data[at] == ' ' ? addClock(data, at + 1, to) : -1;
        if (at < 0) {
            return Found.NOTHING;
        }
        if (at == to) {
            return Found.TIMESTAMP;
        }
        return subtractOffset(data, data[at] == ' ' ? at + 1 : at, to) ? Found.INSTANT : Found.NOTHING;
    }

    boolean scanTimeOfDay(byte[] data, int from, int to) {
        seconds = 0;
        nanos = 0;
        return addClock(data, from, to) == to;
    }

    /** Adds hh:mm[:ss[.fraction]], and returns where that ends, or -1. */
    private int addClock(byte[] data, int from, int to) {
        int hour = twoDigits(data, from, to, 23);
        int minute = twoDigits(data, from + 3, to, 59);
        if (hour < 0 || minute < 0 || data[from + 2] != ':') {
            return -1;
        }
        seconds += 3600L * hour + 60L * minute;
        int at = from + 5;
        if (at == to || data[at] != ':') {
            return at;
        }
        int second = twoDigits(data, at + 1, to, 59);
        if (second < 0) {
            return -1;
        }
        seconds += second;
        at += 3;
        return at < to && (data[at] == '.' || data[at] == ',') ? addFraction(data, at + 1, to) : at;
    }

    private int addFraction(byte[] data, int from, int to) {
        int end = Ascii.skipDigits(data, from, to);
        if (end == from || end - from > LONGEST_FRACTION) {
            return -1;
        }
        nanos = (int) Ascii.unsigned(data, from, end);
        for (int digits = end - from; digits < LONGEST_FRACTION; digits++) {
            nanos *= 10;
        }
        return end;
    }

    /** Accepts Z, UTC, +hh, +hhmm and +hh:mm. */
    private boolean subtractOffset(byte[] data, int from, int to) {
        if (Ascii.isWord(data, from, to, "z") || Ascii.isWord(data, from, to, "utc")) {
            return true;
        }
        int hours = twoDigits(data, from + 1, to, 18);
        int minutes = switch (to - from) {
            case 3 -> 0;
            case 5 -> twoDigits(data, from + 3, to, 59);
            case 6 -> data[from + 3] == ':' ? twoDigits(data, from + 4, to, 59) : -1;
            default -> -1;
        };
        if (hours < 0 || minutes < 0 || (data[from] != '+' && data[from] != '-')) {
            return false;
        }
        seconds -= (data[from] == '-' ? -60L : 60L) * (60 * hours + minutes);
        return true;
    }

    private static int twoDigits(byte[] data, int at, int to, int most) {
        if (at + 2 > to || !Ascii.isDigit(data[at]) || !Ascii.isDigit(data[at + 1])) {
            return -1;
        }
        int value = 10 * (data[at] - '0') + data[at + 1] - '0';
        return value <= most ? value : -1;
    }

    private Found scanPatterns(byte[] data, int from, int to) {
        for (DateTimeFormatter pattern : patterns) {
            TemporalAccessor parsed = parse(pattern, LenientUtf8.decode(data, from, to));
            Found found = parsed == null ? Found.NOTHING : take(parsed);
            if (found != Found.NOTHING) {
                return found;
            }
        }
        return Found.NOTHING;
    }

    private static @Nullable TemporalAccessor parse(DateTimeFormatter pattern, String text) {
        try {
            // The unresolved parse turns most misfits away without the cost of an exception.
            ParsePosition position = new ParsePosition(0);
            boolean matches = pattern.parseUnresolved(text, position) != null && position.getIndex() == text.length();
            return matches ? pattern.parse(text) : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    private Found take(TemporalAccessor parsed) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        // A time that stays unresolved, such as hh without am or pm, must not be dropped.
        boolean partialTime =
                parsed.isSupported(ChronoField.HOUR_OF_AMPM) || parsed.isSupported(ChronoField.MINUTE_OF_HOUR);
        if (date == null || (time == null && partialTime)) {
            return Found.NOTHING;
        }
        seconds = date.toEpochDay() * SECONDS_PER_DAY + (time == null ? 0 : time.toSecondOfDay());
        nanos = time == null ? 0 : time.get(ChronoField.NANO_OF_SECOND);
        if (time == null) {
            return Found.DATE;
        }
        ZoneId offset = parsed.query(TemporalQueries.offset());
        ZoneId stated = offset != null ? offset : parsed.query(TemporalQueries.zone());
        return stated == null ? Found.TIMESTAMP : placeIn(stated);
    }

    /** Makes a local time an instant. One that the zone skips is nothing; one that it repeats is the earlier. */
    Found placeIn(ZoneId place) {
        List<ZoneOffset> offsets =
                place.getRules().getValidOffsets(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC));
        if (offsets.isEmpty()) {
            return Found.NOTHING;
        }
        seconds -= offsets.get(0).getTotalSeconds();
        return Found.INSTANT;
    }

    long epochDay() {
        return Math.floorDiv(seconds, SECONDS_PER_DAY);
    }

    /** Tells whether the unit is fine enough, and 64 bits of it reach far enough. */
    boolean fits(TickUnit unit) {
        try {
            ticks(unit);
            return true;
        } catch (ArithmeticException e) {
            return false;
        }
    }

    boolean needsNanos() {
        return nanos % 1000 != 0;
    }

    boolean isWithinRangeOfNanos() {
        return Math.abs(seconds) < Long.MAX_VALUE / TickUnit.NANOS.perSecond() || fits(TickUnit.NANOS);
    }

    /** Throws an {@link ArithmeticException} unless it {@link #fits}. */
    long ticks(TickUnit unit) {
        return unit.ticks(seconds, nanos);
    }
}
