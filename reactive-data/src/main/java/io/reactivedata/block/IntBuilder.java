package io.reactivedata.block;

import java.util.Arrays;

/** Builds an {@link IntColumn}. */
public final class IntBuilder extends ColumnBuilder {
    private int[] values;

    IntBuilder(DataType type, int capacity) {
        super(type, capacity);
        values = new int[capacity];
    }

    public void append(int value) {
        int row = claim(1);
        values[row] = value;
    }

    @Override
    public IntColumn build() {
        return new IntColumn(values, size(), validity());
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void copy(Column flat, int firstRow) {
        IntColumn source = (IntColumn) flat;
        System.arraycopy(source.array(), source.offset(), values, firstRow, source.size());
    }
}
