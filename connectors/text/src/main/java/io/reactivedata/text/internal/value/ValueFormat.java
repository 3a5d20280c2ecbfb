package io.reactivedata.text.internal.value;

import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a column may be spelt.
 *
 * @param guessed whether the type was inferred. A value that would have led to another guess, such as {@code 007} or more
 *     digits than a double holds, then does not fit.
 * @param point whether a point may start a number's fraction
 * @param comma whether a comma may
 * @param datePattern the pattern of dates that are not in ISO form
 * @param timestampPattern the pattern of timestamps that are not in ISO form
 * @param zone the zone of instants that are spelt without one
 */
public record ValueFormat(
        boolean guessed,
        boolean point,
        boolean comma,
        @Nullable String datePattern,
        @Nullable String timestampPattern,
        @Nullable ZoneId zone)
        implements Serializable {
    /** A stated type, with decimal points and ISO dates. */
    public static final ValueFormat PLAIN = new ValueFormat(false, true, false, null, null, null);

    public ValueFormat withGuessed(boolean inferred) {
        return new ValueFormat(inferred, point, comma, datePattern, timestampPattern, zone);
    }

    public ValueFormat withDecimalMarks(boolean allowPoint, boolean allowComma) {
        return new ValueFormat(guessed, allowPoint, allowComma, datePattern, timestampPattern, zone);
    }

    public ValueFormat withDatePattern(String pattern) {
        return new ValueFormat(guessed, point, comma, TimeScanner.checked(pattern), timestampPattern, zone);
    }

    public ValueFormat withTimestampPattern(String pattern) {
        return new ValueFormat(guessed, point, comma, datePattern, TimeScanner.checked(pattern), zone);
    }

    public ValueFormat withZone(ZoneId newZone) {
        return new ValueFormat(guessed, point, comma, datePattern, timestampPattern, newZone);
    }
}
