package io.reactivedata.block.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Checks text, because a string made of other bytes would silently hold replacement characters. */
public final class Utf8 {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8() {}

    public static boolean isAscii(byte[] data, int from, int to) {
        long seen = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            seen |= (long) WORDS.get(data, at);
        }
        for (; at < to; at++) {
            seen |= data[at];
        }
        return (seen & HIGH_BITS) == 0;
    }

    public static boolean isValid(byte[] data, int from, int to) {
        return isAscii(data, from, to) || hasValidSequences(data, from, to);
    }

    private static boolean hasValidSequences(byte[] data, int from, int to) {
        int at = from;
        while (at < to) {
            if (at <= to - Long.BYTES && ((long) WORDS.get(data, at) & HIGH_BITS) == 0) {
                at += Long.BYTES;
            } else if (data[at] >= 0) {
                at++;
            } else {
                int length = sequenceLength(data, at, to);
                if (length == 0) {
                    return false;
                }
                at += length;
            }
        }
        return true;
    }

    /** Returns the length of the sequence that starts with a byte above ASCII, or 0 if it is malformed. */
    private static int sequenceLength(byte[] data, int at, int to) {
        int lead = data[at] & 0xFF;
        int length = Integer.numberOfLeadingZeros(~lead << 24);
        if (lead < 0xC2 || lead > 0xF4 || length > to - at) {
            return 0;
        }
        int codePoint = lead & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if ((data[at + i] & 0xC0) != 0x80) {
                return 0;
            }
            codePoint = codePoint << 6 | (data[at + i] & 0x3F);
        }
        boolean allowed = switch (length) {
            case 3 -> codePoint >= 0x800 && !Character.isSurrogate((char) codePoint);
            case 4 -> Character.isSupplementaryCodePoint(codePoint);
            default -> true;
        };
        return allowed ? length : 0;
    }
}
