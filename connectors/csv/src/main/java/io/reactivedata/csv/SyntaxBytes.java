package io.reactivedata.csv;

import io.reactivedata.text.internal.value.Words;

/**
 * Walks over the delimiters, quotes and line breaks of a buffer. They are found 64 bytes at a time without a branch, so
 * that the length of a field costs no misprediction.
 */
final class SyntaxBytes {
    private static final long FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    private final long delimiters;
    private final long quotes;
    private byte[] data = {};
    private int limit;

    /** Where the current 64 bytes start. */
    private int base;

    /** A bit for each of them that is yet to be visited. */
    private long pending;

    SyntaxBytes(Dialect dialect) {
        delimiters = Words.repeat(dialect.delimiter());
        quotes = dialect.quote() == Dialect.NONE ? delimiters : Words.repeat(dialect.quote());
    }

    /** Starts again at an index. The array has 64 bytes of padding past the limit. */
    void restart(byte[] text, int from, int to) {
        data = text;
        limit = to;
        base = from - Long.SIZE;
        pending = 0;
    }

    /** Returns the index of the next one, or at the end an index that is not below the limit. */
    int next() {
        if (pending == 0 && !advance()) {
            return limit;
        }
        int index = base + Long.numberOfTrailingZeros(pending);
        pending &= pending - 1;
        return index;
    }

    private boolean advance() {
        while (pending == 0 && base + Long.SIZE < limit) {
            base += Long.SIZE;
            pending = find(base);
        }
        return pending != 0;
    }

    private long find(int from) {
        long found = 0;
        for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
            found |= Words.pack(Words.matchesAny(Words.at(data, from + i), delimiters, quotes, FEEDS, RETURNS)) << i;
        }
        return found;
    }
}
