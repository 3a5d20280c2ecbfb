package io.reactivedata.block;

import java.util.Arrays;
import java.util.Objects;

/** Values in a {@code double[]}. Row {@code r} is {@code array()[offset() + r]}. */
public final class DoubleColumn extends Column {
    private final double[] values;
    private final int offset;

    /** Wraps the first {@code size} values of an array. */
    public DoubleColumn(double[] values, int size, Validity validity) {
        this(values, 0, size, validity);
    }

    private DoubleColumn(double[] values, int offset, int size, Validity validity) {
        super(Storage.DOUBLE, size, validity);
        Objects.checkFromIndexSize(offset, size, values.length);
        this.values = values;
        this.offset = offset;
    }

    /** Wraps values without nulls. */
    public static DoubleColumn of(double... values) {
        return new DoubleColumn(values, values.length, Validity.ALL);
    }

    public double get(int row) {
        return values[offset + row];
    }

    public double[] array() {
        return values;
    }

    public int offset() {
        return offset;
    }

    /** Returns a copy of the values. */
    public double[] toArray() {
        return Arrays.copyOfRange(values, offset, offset + size());
    }

    @Override
    public DoubleColumn take(int[] rows, int count) {
        double[] taken = new double[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[offset + rows[i]];
        }
        return new DoubleColumn(taken, count, validity().take(rows, count));
    }

    @Override
    long valueBytes() {
        return (long) Double.BYTES * size();
    }

    @Override
    DoubleColumn view(int first, int count, Validity validity) {
        return new DoubleColumn(values, offset + first, count, validity);
    }
}
