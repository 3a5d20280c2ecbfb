package io.reactivedata.json;

import io.reactivedata.text.internal.value.Words;

/** Scans the lexical parts of JSON, eight bytes at a time. */
final class Syntax {
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long SPACES = Words.repeat(' ');
    private static final long ONES = Words.repeat(1);
    private static final long ZEROS = Words.repeat('0');
    /** Adding it sets the high bit of a byte above 9. */
    private static final long ABOVE_NINE = Words.repeat(0x80 - 10);

    private Syntax() {}

    /** Marks quotes, backslashes and control characters. Only the first mark is sure, since a borrow may add more. */
    static long specials(long word) {
        return (((word ^ QUOTES) - ONES) | ((word ^ BACKSLASHES) - ONES) | (word - SPACES)) & ~word & Words.HIGH_BITS;
    }

    /** Returns where the first quote, backslash or control character is, or {@code to}. */
    static int findSpecial(byte[] data, int from, int to) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long marks = specials(Words.at(data, at));
            if (marks != 0) {
                return at + Words.firstMarked(marks);
            }
        }
        while (at < to && data[at] != '"' && data[at] != '\\' && (data[at] & 0xFF) >= ' ') {
            at++;
        }
        return at;
    }

    /** Returns the end of a run of digits, or somewhere past the limit. The array must be padded by two words. */
    static int skipDigits(byte[] data, int from, int limit) {
        int at = from;
        int digits;
        do {
            long values = Words.at(data, at) ^ ZEROS;
            digits = Words.firstMarked(((values + ABOVE_NINE) | values) & Words.HIGH_BITS);
            at += digits;
        } while (digits == Long.BYTES && at < limit);
        return at;
    }

    static int skipSpaces(byte[] data, int from, int limit) {
        int at = from;
        while (at < limit && (data[at] == ' ' || data[at] == '\t')) {
            at++;
        }
        return at;
    }

    static boolean isBreak(byte b) {
        return b == '\n' || b == '\r';
    }
}
