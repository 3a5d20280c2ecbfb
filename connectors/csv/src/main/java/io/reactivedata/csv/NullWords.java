package io.reactivedata.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words that mean null. The usual ones do so only among typed values; those that the user states, in text too. */
final class NullWords implements Serializable {
    static final NullWords USUAL = new NullWords(List.of("NA", "N/A", "NULL", "\\N"), false);

    private static final long serialVersionUID = 1;

    private final byte[][] words;
    private final boolean stated;

    private NullWords(List<String> words, boolean stated) {
        this.words = words.stream().map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
        this.stated = stated;
    }

    static NullWords stated(List<String> words) {
        return new NullWords(words, true);
    }

    /** Returns the user's words, or null if these are the usual ones. */
    @Nullable
    List<String> asStated() {
        return stated ? Stream.of(words).map(word -> new String(word, UTF_8)).toList() : null;
    }

    boolean areStated() {
        return stated && words.length > 0;
    }

    boolean match(Field field) {
        return match(field.data(), field.from(), field.to());
    }

    boolean match(byte[] data, int from, int to) {
        for (byte[] word : words) {
            if (word.length == to - from && Arrays.equals(word, 0, word.length, data, from, to)) {
                return true;
            }
        }
        return false;
    }
}
