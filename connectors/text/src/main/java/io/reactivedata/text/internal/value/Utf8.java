package io.reactivedata.text.internal.value;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Checks UTF-8, and reads what is not UTF-8 as windows-1252. */
public final class Utf8 {
    private static final char[] WINDOWS_1252 = windows1252();

    private Utf8() {}

    private static boolean isAscii(byte[] data, int from, int to) {
        long seen = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            seen |= Words.at(data, at);
        }
        for (; at < to; at++) {
            seen |= data[at];
        }
        return (seen & Words.HIGH_BITS) == 0;
    }

    public static boolean isValid(byte[] data, int from, int to) {
        return isAscii(data, from, to) || hasValidSequences(data, from, to);
    }

    private static boolean hasValidSequences(byte[] data, int from, int to) {
        int at = from;
        while (at < to) {
            if (at <= to - Long.BYTES && (Words.at(data, at) & Words.HIGH_BITS) == 0) {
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

    /** Decodes bytes as UTF-8 if they are that, and else as windows-1252. */
    public static String decode(byte[] data, int from, int to) {
        if (isValid(data, from, to)) {
            return new String(data, from, to - from, StandardCharsets.UTF_8);
        }
        char[] text = new char[to - from];
        for (int i = 0; i < text.length; i++) {
            text[i] = WINDOWS_1252[data[from + i] & 0xFF];
        }
        return new String(text);
    }

    /** The five bytes that the charset leaves undefined stay as control characters, so that none is lost. */
    private static char[] windows1252() {
        Charset charset = Charset.forName("windows-1252");
        char[] characters = new char[256];
        for (int value = 0; value < characters.length; value++) {
            char decoded = new String(new byte[] {(byte) value}, charset).charAt(0);
            characters[value] = decoded == '\uFFFD' ? (char) value : decoded;
        }
        return characters;
    }
}
