package io.reactivedata.text.internal.value;

/**
 * Reads numbers in their usual spelling eight bytes at a time: an optional minus, no leading zero, no exponent and at most
 * 15 digits. For anything else it answers "no", which leaves the text to a {@link NumberScanner}.
 */
final class PlainNumbers {
    static final long NO_INTEGER = Long.MIN_VALUE;

    /** Any number of this many digits survives in a double. */
    static final int MOST_DIGITS = 15;

    private static final int LOOK_AHEAD = 1 + 2 * Long.BYTES;

    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private PlainNumbers() {}

    /** Returns an integer, or {@link #NO_INTEGER}. */
    static long integer(byte[] data, int from, int to) {
        long value = unsignedInteger(data, from, to);
        if (value < 0 && from < to && data[from] == '-') {
            value = unsignedInteger(data, from + 1, to);
            return value < 0 ? NO_INTEGER : -value;
        }
        return value < 0 ? NO_INTEGER : value;
    }

    private static long unsignedInteger(byte[] data, int from, int to) {
        int length = to - from;
        if (length < 1 || length > MOST_DIGITS || from > data.length - LOOK_AHEAD) {
            return -1;
        }
        long word = Words.at(data, from);
        if (hasLeadingZero(word, length)) {
            return -1;
        }
        return length <= Long.BYTES
                ? Words.digits(word, length)
                : join(Words.digits(word, length - Long.BYTES), Words.at(data, to - Long.BYTES), Long.BYTES);
    }

    /** Returns a number of up to seven digits before a {@linkplain Words#repeat repeated} mark, or NaN. */
    static double decimal(byte[] data, int from, int to, long marks) {
        if (from > data.length - LOOK_AHEAD) {
            return Double.NaN;
        }
        return data[from] == '-' ? -unsignedDecimal(data, from + 1, to, marks) : unsignedDecimal(data, from, to, marks);
    }

    private static double unsignedDecimal(byte[] data, int from, int to, long marks) {
        int length = to - from;
        long word = Words.at(data, from);
        int whole = Words.firstMarked(Words.matches(word, marks));
        if (whole >= length || whole == Long.BYTES) {
            long integer = unsignedInteger(data, from, to);
            return integer < 0 ? Double.NaN : (double) integer;
        }
        if (whole == 0 || length > MOST_DIGITS + 1 || hasLeadingZero(word, whole)) {
            return Double.NaN;
        }
        long unmarked = Words.without(word, whole);
        long digits = length <= Long.BYTES
                ? Words.digits(unmarked, length - 1)
                : join(Words.digits(unmarked, Long.BYTES - 1), Words.at(data, from + Long.BYTES), length - Long.BYTES);
        return digits < 0 ? Double.NaN : scaled(digits, length - whole - 1);
    }

    /** Not a branch on the first digit, which would be a coin toss in a column of small numbers. */
    private static boolean hasLeadingZero(long word, int wholeDigits) {
        int single = (wholeDigits - 2) >>> 31;
        return (((word & 0xFF) ^ '0') | single) == 0;
    }

    /** Appends the first digits of a word to a number. The outcome is negative if either is no number. */
    private static long join(long leading, long word, int count) {
        long trailing = Words.digits(word, count);
        return (leading | trailing) < 0 ? -1 : leading * (long) POWERS_OF_TEN[count] + trailing;
    }

    /** Both operands are exact for up to 15 digits, so the one rounding gives the nearest double. */
    static double scaled(long digits, int scale) {
        return (double) digits / POWERS_OF_TEN[scale];
    }
}
