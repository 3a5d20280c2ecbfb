package io.reactivedata.block;

import java.util.Arrays;
import java.util.Objects;

/** Values in an {@code int[]}. Row {@code r} is {@code array()[offset() + r]}. */
public final class IntColumn extends Column {
    private final int[] values;
    private final int offset;

    /** Wraps the first {@code size} values of an array. */
    public IntColumn(int[] values, int size, Validity validity) {
        this(values, 0, size, validity);
    }

    private IntColumn(int[] values, int offset, int size, Validity validity) {
        super(Storage.INT, size, validity);
        Objects.checkFromIndexSize(offset, size, values.length);
        this.values = values;
        this.offset = offset;
    }

    /** Wraps values without nulls. */
    public static IntColumn of(int... values) {
        return new IntColumn(values, values.length, Validity.ALL);
    }

    public int get(int row) {
        return values[offset + row];
    }

    public int[] array() {
        return values;
    }

    public int offset() {
        return offset;
    }

    /** Returns a copy of the values. */
    public int[] toArray() {
        return Arrays.copyOfRange(values, offset, offset + size());
    }

    @Override
    public IntColumn take(int[] rows, int count) {
        int[] taken = new int[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[offset + rows[i]];
        }
        return new IntColumn(taken, count, validity().take(rows, count));
    }

    @Override
    long valueBytes() {
        return (long) Integer.BYTES * size();
    }

    @Override
    IntColumn view(int first, int count, Validity validity) {
        return new IntColumn(values, offset + first, count, validity);
    }
}
