package io.reactivedata.block;

import java.util.Arrays;
import java.util.Objects;

/** Values in a {@code boolean[]}. Row {@code r} is {@code array()[offset() + r]}. */
public final class BooleanColumn extends Column {
    private final boolean[] values;
    private final int offset;

    /** Wraps the first {@code size} values of an array. */
    public BooleanColumn(boolean[] values, int size, Validity validity) {
        this(values, 0, size, validity);
    }

    private BooleanColumn(boolean[] values, int offset, int size, Validity validity) {
        super(Storage.BOOLEAN, size, validity);
        Objects.checkFromIndexSize(offset, size, values.length);
        this.values = values;
        this.offset = offset;
    }

    /** Wraps values without nulls. */
    public static BooleanColumn of(boolean... values) {
        return new BooleanColumn(values, values.length, Validity.ALL);
    }

    public boolean get(int row) {
        return values[offset + row];
    }

    public boolean[] array() {
        return values;
    }

    public int offset() {
        return offset;
    }

    /** Returns a copy of the values. */
    public boolean[] toArray() {
        return Arrays.copyOfRange(values, offset, offset + size());
    }

    @Override
    public BooleanColumn take(int[] rows, int count) {
        boolean[] taken = new boolean[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[offset + rows[i]];
        }
        return new BooleanColumn(taken, count, validity().take(rows, count));
    }

    @Override
    long valueBytes() {
        return size();
    }

    @Override
    BooleanColumn view(int first, int count, Validity validity) {
        return new BooleanColumn(values, offset + first, count, validity);
    }
}
