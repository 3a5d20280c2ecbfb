package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.parquet.internal.format.LittleEndian;

/** Checks text, because a string made of other bytes would silently hold replacement characters. */
final class Utf8 {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8() {}

    /** Returns the first row that is not UTF-8, or -1. */
    static int firstInvalid(BytesColumn text) {
        if (!isAscii(text.data(), text.start(0), text.start(text.size()))) {
            for (int row = 0; row < text.size(); row++) {
                if (!isValid(text.data(), text.start(row), text.end(row))) {
                    return row;
                }
            }
        }
        return -1;
    }

    private static boolean isAscii(byte[] bytes, int from, int to) {
        long seen = 0;
        int i = from;
        for (; i < to - 7; i += Long.BYTES) {
            seen |= LittleEndian.getLong(bytes, i);
        }
        for (; i < to; i++) {
            seen |= bytes[i];
        }
        return (seen & HIGH_BITS) == 0;
    }

    private static boolean isValid(byte[] bytes, int from, int to) {
        for (int i = from; i < to; ) {
            int lead = bytes[i++] & 0xff;
            if (lead < 0x80) {
                continue;
            }
            int following = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
            if (lead < 0xc2 || lead > 0xf4 || following > to - i) {
                return false;
            }
            // The second byte rules out overlong forms, surrogates and code points past the last.
            int second = bytes[i] & 0xff;
            if (second < (lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80)
                    || second > (lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf)) {
                return false;
            }
            for (int end = i + following; i < end; i++) {
                if ((bytes[i] & 0xc0) != 0x80) {
                    return false;
                }
            }
        }
        return true;
    }
}
