package io.reactivedata.files;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import java.util.Arrays;

/** Groups the rows of a block by their values, a column at a time, without an object per row. */
final class EqualRows {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private EqualRows() {}

    /**
     * Splits groups by one more column. A group is given as the number of its first row, for each row. Equal values may
     * end up apart if a dictionary repeats them.
     */
    static int[] refine(int[] groups, Column column) {
        if (column instanceof ConstantColumn) {
            return groups;
        }
        Column values = column instanceof DictionaryColumn dictionary ? dictionary.ids() : column;
        long[] codes = codes(values);
        int bits = 33 - Integer.numberOfLeadingZeros(groups.length);
        int[] table = new int[1 << bits];
        Arrays.fill(table, -1);
        int[] refined = new int[groups.length];
        for (int row = 0; row < groups.length; row++) {
            int slot = (int) (((codes[row] * MIX + groups[row]) * MIX) >>> (64 - bits));
            int first;
            while ((first = table[slot]) >= 0
                    && !(groups[first] == groups[row] && codes[first] == codes[row] && confirm(values, first, row))) {
                slot = (slot + 1) & (table.length - 1);
            }
            if (first < 0) {
                first = row;
                table[slot] = row;
            }
            refined[row] = first;
        }
        return refined;
    }

    /** Returns the bits of each value, a hash of bytes, and 0 for null. */
    private static long[] codes(Column column) {
        long[] codes = new long[column.size()];
        if (column instanceof IntColumn ints) {
            Arrays.setAll(codes, ints::get);
        } else if (column instanceof LongColumn longs) {
            Arrays.setAll(codes, longs::get);
        } else if (column instanceof BooleanColumn booleans) {
            Arrays.setAll(codes, row -> booleans.get(row) ? 1 : 0);
        } else if (column instanceof FloatColumn floats) {
            Arrays.setAll(codes, row -> Float.floatToIntBits(floats.get(row)));
        } else if (column instanceof DoubleColumn doubles) {
            Arrays.setAll(codes, row -> Double.doubleToLongBits(doubles.get(row)));
        } else {
            Arrays.setAll(codes, row -> hash((BytesColumn) column, row));
        }
        if (column.validity().mayHaveNulls()) {
            Arrays.setAll(codes, row -> column.isNull(row) ? 0 : codes[row]);
        }
        return codes;
    }

    private static long hash(BytesColumn column, int row) {
        byte[] data = column.data();
        long hash = 1;
        for (int i = column.start(row); i < column.end(row); i++) {
            hash = hash * 257 + data[i];
        }
        return hash;
    }

    /** Tells whether two rows with the same code are equal. */
    private static boolean confirm(Column column, int a, int b) {
        if (column.isNull(a) || column.isNull(b)) {
            return column.isNull(a) == column.isNull(b);
        }
        return !(column instanceof BytesColumn bytes)
                || Arrays.equals(
                        bytes.data(), bytes.start(a), bytes.end(a), bytes.data(), bytes.start(b), bytes.end(b));
    }
}
