package io.reactivedata.http;

import java.time.Duration;
import java.util.regex.Pattern;

/** Checks the values of options. */
final class Settings {
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[!-~](?:[ -~]*[!-~])?");

    private Settings() {}

    static int atLeast(int least, String option, int value) {
        return (int) atLeast(least, option, (long) value);
    }

    static long atLeast(int least, String option, long value) {
        if (value < least) {
            throw new IllegalArgumentException(
                    "Cannot set " + option + " to " + value + ": it must be at least " + least);
        }
        return value;
    }

    static Duration positive(String option, Duration value) {
        if (value.toMillis() < 1) {
            throw new IllegalArgumentException("Cannot set " + option + " to " + value + ": it must be at least 1 ms");
        }
        return value;
    }

    /** The name is not quoted, since a wrong one is often a whole header. */
    static String headerName(String name) {
        if (!HEADER_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("Cannot name a header with a space, a colon or another separator");
        }
        return name;
    }

    static String headerValue(String name, String value) {
        if (!HEADER_VALUE.matcher(value).matches()) {
            throw new IllegalArgumentException("Cannot set the header " + name
                    + ": its value must be printable ASCII, without a line break or spaces at its ends");
        }
        return value;
    }
}
