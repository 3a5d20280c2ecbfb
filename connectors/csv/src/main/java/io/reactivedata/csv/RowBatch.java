package io.reactivedata.csv;

import io.reactivedata.block.internal.Utf8;
import io.reactivedata.csv.RecordScanner.Fault;
import io.reactivedata.text.internal.Flaw;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.value.Spans;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A few hundred rows at a time, split into fields, so that each column can be converted in a loop of its own while the
 * text is in the cache. A batch ends at a malformed record.
 */
final class RowBatch {
    private static final int MOST_FIELDS = 8 << 10;
    private static final int MOST_ROWS = 1 << 10;

    /** A record that is no row, with the line breaks before it and its place in the buffer. */
    record Malformed(long breaks, int from, int to, Flaw flaw) {}

    private final TextBuffer text;
    private final RecordScanner scanner;
    private final int width;
    private final int[] separators;
    private final long[] breaks;
    private final int[] ends;
    private int rows;
    private @Nullable Malformed malformed;

    RowBatch(TextBuffer text, Dialect dialect, int width) {
        this.text = text;
        this.width = width;
        scanner = new RecordScanner(text, dialect);
        // A row takes a byte for each field, so a small file needs little room.
        int capacity = Math.min(MOST_ROWS, 1 + Math.min(MOST_FIELDS, text.data().length / 4) / width);
        separators = new int[capacity * (width + 1)];
        breaks = new long[capacity];
        ends = new int[capacity];
    }

    /** Replaces the batch with the next one, of up to so many rows. Returns false at the end. */
    boolean next(int mostRows) throws IOException {
        rows = 0;
        malformed = null;
        int wanted = Math.min(mostRows, breaks.length);
        while (rows < wanted && malformed == null && scanner.mayHaveMore()) {
            long breaksBefore = text.linesRead();
            if (scanner.scan(separators, rows * (width + 1), width)) {
                take(breaksBefore);
            } else if (rows == 0) {
                scanner.fill();
            } else {
                break;
            }
        }
        return rows > 0 || malformed != null;
    }

    private void take(long breaksBefore) {
        if (scanner.fault() == Fault.NONE && (scanner.fields() == width || hasTrailingDelimiter())) {
            breaks[rows] = breaksBefore;
            ends[rows] = scanner.end();
            rows += scanner.end() > scanner.start() ? 1 : 0;
        } else if (!scanner.isBlank()) {
            malformed = new Malformed(breaksBefore, scanner.start(), scanner.end(), describeFault());
        }
    }

    private boolean hasTrailingDelimiter() {
        return scanner.fields() == width + 1 && scanner.isEmptyAfter(separators[rows * (width + 1) + width]);
    }

    private Flaw describeFault() {
        return switch (scanner.fault()) {
            case OPEN_QUOTE ->
                Flaw.of("a quote is never closed", "If quotes are ordinary characters here, set noQuotes()");
            case TEXT_AFTER_QUOTE ->
                Flaw.of(
                        "a quoted field goes on after its closing quote, so a quote in or before it is missing or not doubled",
                        "If the file is meant that way, set escape or noQuotes()");
            case NONE ->
                Flaw.of(
                        "it has " + fields(scanner.fields()) + " where the first row has " + width,
                        "Set delimiter or skipLines if they were guessed wrong, or set bad rows aside");
        };
    }

    /** Spells a number of fields for a message. */
    static String fields(int count) {
        return count + (count == 1 ? " field" : " fields");
    }

    int rows() {
        return rows;
    }

    /** Returns the record after the last row, if it is malformed. */
    @Nullable
    Malformed malformed() {
        return malformed;
    }

    Spans column(int field) {
        return new Spans(text.data(), separators, field, width + 1, rows);
    }

    /** Returns the line breaks that the reader passed before a row. */
    long breaksBefore(int row) {
        return breaks[row];
    }

    int start(int row) {
        return separators[row * (width + 1)] + 1;
    }

    int end(int row) {
        return ends[row];
    }

    /** Returns the length of the rows' text. */
    int bytes() {
        return rows == 0 ? 0 : end(rows - 1) - start(0) + 1;
    }

    boolean isUtf8() {
        return rows == 0 || Utf8.isValid(text.data(), start(0), end(rows - 1));
    }
}
