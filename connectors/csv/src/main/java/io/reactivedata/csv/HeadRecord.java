package io.reactivedata.csv;

import io.reactivedata.text.internal.TextPosition;
import java.util.List;

/**
 * One of the first records of a file, as one dialect would have it.
 *
 * @param cells its fields, or none if its quotes have a fault
 * @param afterBlank whether a blank line comes just before it
 * @param spaced whether a space follows its delimiters, as in prose; those before a quote or nothing have no say
 */
record HeadRecord(TextPosition start, TextPosition end, List<Cell> cells, boolean afterBlank, boolean spaced) {
    /** What a field looks like. */
    enum Look {
        NULL,
        TEXT,
        NUMBER,
        BOOLEAN,
        TIME
    }

    record Cell(String text, Look look) {
        boolean isTyped() {
            return look != Look.NULL && look != Look.TEXT;
        }

        boolean isFilled() {
            return !text.isBlank();
        }
    }

    int width() {
        return cells.size();
    }

    boolean isMalformed() {
        return cells.isEmpty();
    }

    int filled() {
        int filled = 0;
        for (Cell cell : cells) {
            filled += cell.isFilled() ? 1 : 0;
        }
        return filled;
    }

    /** Tells whether it has only delimiters, as a spreadsheet saves an empty row. */
    boolean isEmpty() {
        return !isMalformed() && filled() == 0;
    }

    /** Tells whether it could be a row under a header of some width. */
    boolean fitsUnder(int headerWidth) {
        int extra = width() - headerWidth;
        return extra == 0 || (extra == 1 && !cells.get(headerWidth).isFilled());
    }
}
