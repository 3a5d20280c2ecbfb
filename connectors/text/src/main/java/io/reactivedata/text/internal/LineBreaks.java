package io.reactivedata.text.internal;

import io.reactivedata.text.internal.value.Words;

/** Finds and counts line breaks: LF, CRLF and CR. */
public final class LineBreaks {
    private static final long FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    private LineBreaks() {}

    /** Returns where the first break starts, or {@code to}. */
    public static int find(byte[] data, int from, int to) {
        return Words.indexOfEither(data, from, to, (byte) '\n', (byte) '\r');
    }

    /** Returns where the break that starts at {@code at} ends, or {@code to} if that is where it is. */
    public static int after(byte[] data, int at, int to) {
        return at + 1 < to && data[at] == '\r' && data[at + 1] == '\n' ? at + 2 : Math.min(at + 1, to);
    }

    /** Counts the breaks in a range that does not end within one. */
    public static int count(byte[] data, int from, int to) {
        int breaks = 0;
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            long word = Words.at(data, at);
            long returns = Words.matches(word, RETURNS);
            if (returns != 0) {
                breaks += Long.bitCount(returns & ~Words.matches(Words.at(data, at + 1), FEEDS));
            }
            breaks += Long.bitCount(Words.matches(word, FEEDS));
        }
        for (at = find(data, at, to); at < to; at = find(data, after(data, at, to), to)) {
            breaks++;
        }
        return breaks;
    }
}
