package io.reactivedata.csv;

import io.reactivedata.text.internal.LineBreaks;
import io.reactivedata.text.internal.TextBuffer;
import java.io.IOException;

/** Finds the fields of one record after another. It copies nothing, and leaves quotes as they are. */
final class RecordScanner {
    /** What is wrong with a record's quotes. */
    enum Fault {
        NONE,
        OPEN_QUOTE,
        TEXT_AFTER_QUOTE
    }

    private final TextBuffer text;
    private final Dialect dialect;
    private final SyntaxBytes syntax;

    private int start;
    private int end;
    private int fields;
    private int innerBreaks;
    private Fault fault = Fault.NONE;

    RecordScanner(TextBuffer text, Dialect dialect) {
        this.text = text;
        this.dialect = dialect;
        syntax = new SyntaxBytes(dialect);
        restart();
    }

    /** Loads more text, after which the indexes of earlier records mean nothing. */
    void fill() throws IOException {
        text.fill();
        restart();
    }

    private void restart() {
        syntax.restart(text.data(), text.position(), text.limit());
    }

    /** Tells whether this reader may have another record, though perhaps not before a {@link #fill}. */
    boolean mayHaveMore() {
        return text.ownsPosition() && (text.position() < text.limit() || !text.ended());
    }

    /**
     * Scans the record at the position and moves past it, or returns false if it is not all loaded.
     *
     * @param separators from {@code first} on, receives the index before the record and the end of each field
     * @param room how many fields to store; any more are only counted
     */
    boolean scan(int[] separators, int first, int room) {
        byte[] data = text.data();
        int limit = text.limit();
        int delimiter = dialect.delimiter();
        start = text.position();
        innerBreaks = 0;
        fault = Fault.NONE;
        separators[first] = start - 1;
        int count = 1;
        int fieldStart = start;
        int at;
        while ((at = syntax.next()) < limit) {
            if (data[at] == delimiter) {
                if (count <= room) {
                    separators[first + count] = at;
                }
                count++;
                fieldStart = at + 1;
            } else if (data[at] != dialect.quote()) {
                break;
            } else if (opensField(data, fieldStart, at) && !skipQuoted(data, at, limit)) {
                return text.ended() ? endAtOpenQuote(at) : suspend();
            }
        }
        end = Math.min(at, limit);
        if (!text.ended() && (end == limit || (end == limit - 1 && data[end] == '\r'))) {
            return suspend();
        }
        if (count <= room) {
            separators[first + count] = end;
        }
        fields = count;
        passBreak(data, limit);
        return true;
    }

    private void passBreak(byte[] data, int limit) {
        int next = LineBreaks.after(data, end, limit);
        if (next - end == 2) {
            syntax.next();
        }
        text.advance(next, innerBreaks + 1);
    }

    /** Moves back to the start of the last record, to scan it again. */
    void rewind() {
        text.advance(start, -(innerBreaks + 1));
        restart();
    }

    private boolean suspend() {
        restart();
        return false;
    }

    private boolean opensField(byte[] data, int fieldStart, int quote) {
        return quote == fieldStart || (dialect.trims() && skipPadding(data, fieldStart, quote) == quote);
    }

    private int skipPadding(byte[] data, int from, int to) {
        int at = from;
        while (at < to && dialect.isPadding(data[at])) {
            at++;
        }
        return at;
    }

    /** Moves past the quote that closes a field, or returns false if none is loaded. */
    private boolean skipQuoted(byte[] data, int opening, int limit) {
        for (int at = syntax.next(); at < limit; at = syntax.next()) {
            if (data[at] != dialect.quote()) {
                innerBreaks += data[at] == '\r' || (data[at] == '\n' && data[at - 1] != '\r') ? 1 : 0;
            } else if (!isEscaped(data, opening, at)) {
                if (at + 1 == limit || data[at + 1] != dialect.quote()) {
                    checkAfterQuote(data, at + 1, limit);
                    return true;
                }
                syntax.next();
            }
        }
        return false;
    }

    private boolean isEscaped(byte[] data, int opening, int quote) {
        int first = quote;
        while (first > opening && data[first - 1] == dialect.escape()) {
            first--;
        }
        return (quote - first) % 2 == 1;
    }

    private void checkAfterQuote(byte[] data, int from, int limit) {
        int next = skipPadding(data, from, limit);
        if (next < limit && !dialect.endsField(data[next])) {
            fault = Fault.TEXT_AFTER_QUOTE;
        }
    }

    /**
     * Gives up only the line with the quote. The readers of later pieces find themselves within that quote to the end, so
     * the lines after it fall to this one.
     */
    private boolean endAtOpenQuote(int quote) {
        byte[] data = text.data();
        fault = Fault.OPEN_QUOTE;
        fields = 0;
        end = LineBreaks.find(data, quote, text.limit());
        text.advance(LineBreaks.after(data, end, text.limit()), LineBreaks.count(data, start, end) + 1);
        text.ownRest();
        restart();
        return true;
    }

    /** Returns where the last record starts in the buffer. */
    int start() {
        return start;
    }

    /** Returns where it ends, before its line break. */
    int end() {
        return end;
    }

    int fields() {
        return fields;
    }

    Fault fault() {
        return fault;
    }

    /** Tells whether it is one field of nothing but spaces. */
    boolean isBlank() {
        return fields == 1 && skipPadding(text.data(), start, end) == end;
    }

    /** Tells whether it has nothing but spaces after a delimiter. */
    boolean isEmptyAfter(int delimiter) {
        return skipPadding(text.data(), delimiter + 1, end) == end;
    }
}
