package io.reactivedata.text.internal.value;

import java.nio.charset.StandardCharsets;

/** Digits and keywords in bytes. */
final class Ascii {
    /** The most digits that always fit a long. */
    static final int LONG_DIGITS = 18;

    private Ascii() {}

    static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** Returns the number that 1 to 18 digits spell, or -1 for anything else. */
    static long unsigned(byte[] data, int from, int to) {
        int length = to - from;

        if (length < 1 || length > LONG_DIGITS) {
            return -1;
        }
        long value = 0;
        for (int at = from; at < to; at++) {
            if (!isDigit(data[at])) {
                return -1;
            }
            value = 10 * value + (data[at] - '0');
        }
        return value;
    }

    /** Returns where the digits that start at {@code from} end. */
    static int skipDigits(byte[] data, int from, int to) {
        int at = from;
        while (at < to && isDigit(data[at])) {
            at++;
        }
        return at;
    }

    /** Tells whether the bytes spell a word of lower-case letters or digits, in any case. */
    static boolean isWord(byte[] data, int from, int to, String word) {
        if (to - from != word.length()) {
            return false;
        }
        for (int i = 0; i < word.length(); i++) {
            byte character = data[from + i];
            if ((character >= 'A' ? character | 0x20 : character) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static boolean isBoolean(byte[] data, int from, int to) {
        return isWord(data, from, to, "true") || isWord(data, from, to, "false");
    }

    static String string(byte[] data, int from, int to) {
        return new String(data, from, to - from, StandardCharsets.ISO_8859_1);
    }
}
