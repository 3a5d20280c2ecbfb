package io.reactivedata.block;

import java.util.Arrays;
import java.util.Objects;

/** Values in a {@code float[]}. Row {@code r} is {@code array()[offset() + r]}. */
public final class FloatColumn extends Column {
    private final float[] values;
    private final int offset;

    /** Wraps the first {@code size} values of an array. */
    public FloatColumn(float[] values, int size, Validity validity) {
        this(values, 0, size, validity);
    }

    private FloatColumn(float[] values, int offset, int size, Validity validity) {
        super(Storage.FLOAT, size, validity);
        Objects.checkFromIndexSize(offset, size, values.length);
        this.values = values;
        this.offset = offset;
    }

    /** Wraps values without nulls. */
    public static FloatColumn of(float... values) {
        return new FloatColumn(values, values.length, Validity.ALL);
    }

    public float get(int row) {
        return values[offset + row];
    }

    public float[] array() {
        return values;
    }

    public int offset() {
        return offset;
    }

    /** Returns a copy of the values. */
    public float[] toArray() {
        return Arrays.copyOfRange(values, offset, offset + size());
    }

    @Override
    public FloatColumn take(int[] rows, int count) {
        float[] taken = new float[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[offset + rows[i]];
        }
        return new FloatColumn(taken, count, validity().take(rows, count));
    }

    @Override
    long valueBytes() {
        return (long) Float.BYTES * size();
    }

    @Override
    FloatColumn view(int first, int count, Validity validity) {
        return new FloatColumn(values, offset + first, count, validity);
    }
}
