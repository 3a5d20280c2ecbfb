package io.reactivedata.csv;

import io.reactivedata.text.internal.RecordSyntax;
import io.reactivedata.text.internal.value.Words;
import java.util.List;

/**
 * How the fields of a file are separated and quoted. A quote opens a field only at its start; elsewhere it is a character.
 *
 * @param quote the quote, or {@link #NONE}
 * @param escape what else may escape a quote within quotes, besides doubling it, or {@link #NONE}
 * @param trims whether spaces around a field are left out
 */
record Dialect(int delimiter, int quote, int escape, boolean trims) implements RecordSyntax {
    /** Equal to no byte. */
    static final int NONE = 0x100;

    private static final int FIELD_START = RECORD_START;
    private static final int UNQUOTED = 1;
    private static final int QUOTED = 2;
    private static final int AFTER_QUOTE = 3;
    private static final int AFTER_ESCAPE = 4;

    /** Returns a character that the user chose for a role, if it can have one. */
    static int checked(String option, char character) {
        if (character > Byte.MAX_VALUE || character == '\n' || character == '\r') {
            throw new IllegalArgumentException(
                    "Cannot set " + option + " to '" + character + "': it must be ASCII, and no line break");
        }
        return character;
    }

    Dialect withEscape(int character) {
        return new Dialect(delimiter, quote, character, trims);
    }

    Dialect withTrimming() {
        return new Dialect(delimiter, quote, escape, true);
    }

    /** Tells whether a byte is left out around a field. */
    boolean isPadding(byte character) {
        return character == ' ' && delimiter != ' ';
    }

    @Override
    public List<Integer> lineStartStates() {
        return quote == NONE ? List.of(RECORD_START) : List.of(RECORD_START, QUOTED);
    }

    /** Agrees with {@link RecordScanner} on where records end, but looks only at quotes and the bytes beside them. */
    @Override
    public int skim(byte[] data, int from, int to, int state) {
        if (quote == NONE) {
            return state;
        }
        int current = state;
        for (int at = from; at < to; at++) {
            if (current == AFTER_ESCAPE || (current == AFTER_QUOTE && data[at] == quote)) {
                current = QUOTED;
            } else if (current == QUOTED) {
                at = Words.indexOfEither(data, at, to, (byte) quote, (byte) (escape == NONE ? quote : escape));
                if (at < to) {
                    current = data[at] == quote ? AFTER_QUOTE : AFTER_ESCAPE;
                }
            } else {
                int next = Words.indexOfEither(data, at, to, (byte) quote, (byte) quote);
                current = afterUnquoted(data, at, next, current);
                if (next < to) {
                    current = current == FIELD_START ? QUOTED : UNQUOTED;
                }
                at = next;
            }
        }
        return current;
    }

    /** Returns the state after bytes that hold no quote. */
    private int afterUnquoted(byte[] data, int from, int to, int state) {
        int last = to - 1;
        while (trims && last >= from && isPadding(data[last])) {
            last--;
        }
        if (last < from) {
            return state == FIELD_START ? FIELD_START : UNQUOTED;
        }
        return endsField(data[last]) ? FIELD_START : UNQUOTED;
    }

    boolean endsField(byte character) {
        return character == delimiter || character == '\n' || character == '\r';
    }
}
