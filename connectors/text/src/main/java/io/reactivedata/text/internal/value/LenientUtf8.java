package io.reactivedata.text.internal.value;

import io.reactivedata.block.internal.Utf8;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Reads what is not UTF-8 as windows-1252. */
public final class LenientUtf8 {
    private static final char[] WINDOWS_1252 = windows1252();

    private LenientUtf8() {}

    /** Decodes bytes as UTF-8 if they are that, and else as windows-1252. */
    public static String decode(byte[] data, int from, int to) {
        if (Utf8.isValid(data, from, to)) {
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
