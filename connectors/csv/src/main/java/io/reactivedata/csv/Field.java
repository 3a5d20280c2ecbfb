package io.reactivedata.csv;

import io.reactivedata.block.internal.Utf8;
import io.reactivedata.text.internal.value.ByteText;
import io.reactivedata.text.internal.value.LenientUtf8;
import io.reactivedata.text.internal.value.Spans;
import io.reactivedata.text.internal.value.Words;

/** The content of one field at a time, without its quotes and escapes. */
final class Field {
    private final Dialect dialect;
    private final ByteText unescaped = new ByteText(0);
    private byte[] data = {};
    private int from;
    private int to;
    private boolean quoted;

    Field(Dialect dialect) {
        this.dialect = dialect;
    }

    void load(Spans values, int row) {
        load(values.data(), values.from(row), values.to(row));
    }

    /** Loads a field of a record whose quotes have no fault. */
    void load(byte[] text, int start, int end) {
        data = text;
        from = start;
        to = end;
        if (dialect.trims()) {
            trim();
        }
        quoted = from < to && data[from] == dialect.quote();
        if (quoted) {
            unquote();
        }
    }

    /** Leaves out the spaces around the content. */
    void trim() {
        while (from < to && data[from] == ' ') {
            from++;
        }
        while (from < to && data[to - 1] == ' ') {
            to--;
        }
    }

    private void unquote() {
        while (data[to - 1] != dialect.quote()) {
            to--;
        }
        from++;
        to--;
        if (nextEscape(from) < to) {
            unescape();
        }
    }

    private int nextEscape(int at) {
        int escape = dialect.escape() == Dialect.NONE ? dialect.quote() : dialect.escape();
        return Words.indexOfEither(data, at, to, (byte) dialect.quote(), (byte) escape);
    }

    private void unescape() {
        unescaped.truncate(0);
        int copied = from;
        for (int at = nextEscape(from); at < to; at = nextEscape(at + 2)) {
            // An escape before any other character is itself a character, as in a Windows path.
            if (data[at + 1] == dialect.quote() || data[at + 1] == dialect.escape()) {
                unescaped.append(data, copied, at);
                copied = at + 1;
            }
        }
        unescaped.append(data, copied, to);
        data = unescaped.data();
        from = 0;
        to = unescaped.length();
    }

    byte[] data() {
        return data;
    }

    int from() {
        return from;
    }

    int to() {
        return to;
    }

    boolean isQuoted() {
        return quoted;
    }

    boolean isEmpty() {
        return from == to;
    }

    boolean isUtf8() {
        return Utf8.isValid(data, from, to);
    }

    String text() {
        return LenientUtf8.decode(data, from, to);
    }
}
