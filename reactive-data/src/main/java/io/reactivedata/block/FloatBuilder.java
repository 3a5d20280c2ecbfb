package io.reactivedata.block;

import java.util.Arrays;

/** Builds a {@link FloatColumn}. */
public final class FloatBuilder extends ColumnBuilder {
    private float[] values;

    FloatBuilder(DataType type, int capacity) {
        super(type, capacity);
        values = new float[capacity];
    }

    public void append(float value) {
        int row = claim(1);
        values[row] = value;
    }

    @Override
    public FloatColumn build() {
        return new FloatColumn(values, size(), validity());
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void copy(Column flat, int firstRow) {
        FloatColumn source = (FloatColumn) flat;
        System.arraycopy(source.array(), source.offset(), values, firstRow, source.size());
    }
}
