package io.reactivedata.block;

import java.util.Arrays;

/** Builds a {@link BooleanColumn}. */
public final class BooleanBuilder extends ColumnBuilder {
    private boolean[] values;

    BooleanBuilder(DataType type, int capacity) {
        super(type, capacity);
        values = new boolean[capacity];
    }

    public void append(boolean value) {
        int row = claim(1);
        values[row] = value;
    }

    @Override
    public BooleanColumn build() {
        return new BooleanColumn(values, size(), validity());
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    void copy(Column flat, int firstRow) {
        BooleanColumn source = (BooleanColumn) flat;
        System.arraycopy(source.array(), source.offset(), values, firstRow, source.size());
    }
}
