package io.reactivedata.block;

import java.util.Arrays;
import java.util.Objects;

/** Values in a {@code long[]}. Row {@code r} is {@code array()[offset() + r]}. */
public final class LongColumn extends Column {
    private final long[] values;
    private final int offset;

    /** Wraps the first {@code size} values of an array. */
    public LongColumn(long[] values, int size, Validity validity) {
        this(values, 0, size, validity);
    }

    private LongColumn(long[] values, int offset, int size, Validity validity) {
        super(Storage.LONG, size, validity);
        Objects.checkFromIndexSize(offset, size, values.length);
        this.values = values;
        this.offset = offset;
    }

    /** Wraps values without nulls. */
    public static LongColumn of(long... values) {
        return new LongColumn(values, values.length, Validity.ALL);
    }

    public long get(int row) {
        return values[offset + row];
    }

    public long[] array() {
        return values;
    }

    public int offset() {
        return offset;
    }

    /** Returns a copy of the values. */
    public long[] toArray() {
        return Arrays.copyOfRange(values, offset, offset + size());
    }

    @Override
    public LongColumn take(int[] rows, int count) {
        long[] taken = new long[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[offset + rows[i]];
        }
        return new LongColumn(taken, count, validity().take(rows, count));
    }

    @Override
    long valueBytes() {
        return (long) Long.BYTES * size();
    }

    @Override
    LongColumn view(int first, int count, Validity validity) {
        return new LongColumn(values, offset + first, count, validity);
    }
}
