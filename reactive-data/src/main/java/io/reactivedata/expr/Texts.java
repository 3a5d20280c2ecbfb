package io.reactivedata.expr;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.internal.Utf8;
import java.util.Arrays;

/** A view of strings or other bytes in which a constant is not repeated. */
final class Texts {
    private final BytesColumn column;
    /** All ones, or zero to send every row to the first. */
    private final int rowMask;

    private Texts(Column column, int rowMask) {
        this.column = (BytesColumn) column;
        this.rowMask = rowMask;
    }

    static Texts of(Column column) {
        return column instanceof ConstantColumn constant
                ? new Texts(constant.single(), 0)
                : new Texts(column.flat(), -1);
    }

    byte[] data() {
        return column.data();
    }

    int start(int row) {
        return column.start(row & rowMask);
    }

    int end(int row) {
        return column.end(row & rowMask);
    }

    int length(int row) {
        return column.length(row & rowMask);
    }

    String string(int row) {
        return column.getString(row & rowMask);
    }

    boolean isAscii(int row) {
        return Utf8.isAscii(data(), start(row), end(row));
    }

    int compare(int row, Texts other, int otherRow) {
        return Arrays.compareUnsigned(
                data(), start(row), end(row), other.data(), other.start(otherRow), other.end(otherRow));
    }

    /** Tells whether the bytes from a position in {@link #data} on are those of a row of {@code part}. */
    boolean hasAt(int position, Texts part, int row) {
        return Arrays.equals(
                data(), position, position + part.length(row), part.data(), part.start(row), part.end(row));
    }

    /** Returns where in {@link #data} the row first holds its {@code part} from a position on, or -1. */
    int find(int row, Texts part, int from) {
        if (part.length(row) == 0) {
            return from;
        }
        byte[] data = data();
        byte first = part.data()[part.start(row)];
        int last = end(row) - part.length(row);
        for (int at = from; at <= last; at++) {
            if (data[at] == first && hasAt(at, part, row)) {
                return at;
            }
        }
        return -1;
    }

    /** Counts the code points between two positions in {@link #data}. */
    int codePoints(int from, int to) {
        return Utf8.codePoints(data(), from, to);
    }

    /** Returns the position a number of code points further on, or {@code end}. */
    int skip(int from, int end, long codePoints) {
        byte[] data = data();
        int at = from;
        for (long left = codePoints; left > 0 && at < end; left--) {
            do {
                at++;
            } while (at < end && isContinuation(data[at]));
        }
        return at;
    }

    private static boolean isContinuation(byte b) {
        return (b & 0xC0) == 0x80;
    }
}
