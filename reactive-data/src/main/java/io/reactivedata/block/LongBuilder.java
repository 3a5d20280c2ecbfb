package io.reactivedata.block;

import java.util.Arrays;

/** Builds a {@link LongColumn}. */
public final class LongBuilder extends ColumnBuilder {
    private long[] values;

    LongBuilder(DataType type, int capacity) {
        super(type, capacity);
        values = new long[capacity];
    }

    public void append(long value) {
        int row = claim(1);
        values[row] = value;
    }

    @Override
    public LongColumn build() {
        return new LongColumn(values, size(), validity());
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void copy(Column flat, int firstRow) {
        LongColumn source = (LongColumn) flat;
        System.arraycopy(source.array(), source.offset(), values, firstRow, source.size());
    }
}
