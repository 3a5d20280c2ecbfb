package io.reactivedata.block;

import java.util.Arrays;

/** Builds a {@link DoubleColumn}. */
public final class DoubleBuilder extends ColumnBuilder {
    private double[] values;

    DoubleBuilder(DataType type, int capacity) {
        super(type, capacity);
        values = new double[capacity];
    }

    public void append(double value) {
        int row = claim(1);
        values[row] = value;
    }

    @Override
    public DoubleColumn build() {
        return new DoubleColumn(values, size(), validity());
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void copy(Column flat, int firstRow) {
        DoubleColumn source = (DoubleColumn) flat;
        System.arraycopy(source.array(), source.offset(), values, firstRow, source.size());
    }
}
