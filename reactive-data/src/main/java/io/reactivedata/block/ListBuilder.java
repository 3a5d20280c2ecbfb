package io.reactivedata.block;

import java.util.Arrays;

/** Builds a {@link ListColumn}: append a row's elements to {@link #elements}, then call {@link #endList}. */
public final class ListBuilder extends ColumnBuilder {
    private final ColumnBuilder elements;
    private int[] offsets;

    ListBuilder(DataType type, int capacity) {
        super(type, capacity);
        elements = ColumnBuilder.of(type.elementType(), capacity);
        offsets = new int[capacity + 1];
    }

    /** Returns the builder of the elements; for a map, a {@link StructBuilder} of key and value. */
    public ColumnBuilder elements() {
        return elements;
    }

    public void endList() {
        int row = claim(1);
        offsets[row + 1] = elements.size();
    }

    @Override
    public void truncate(int newSize) {
        super.truncate(newSize);
        elements.truncate(offsets[newSize]);
    }

    @Override
    public long bytes() {
        return (long) Integer.BYTES * size() + elements.bytes();
    }

    @Override
    public ListColumn build() {
        return new ListColumn(elements.build(), offsets, size(), validity());
    }

    @Override
    void resize(int rows) {
        offsets = Arrays.copyOf(offsets, rows + 1);
    }

    @Override
    void fillNull(int row) {
        offsets[row + 1] = offsets[row];
    }

    @Override
    void copy(Column flat, int firstRow) {
        ListColumn source = (ListColumn) flat;
        int shift = elements.size() - source.start(0);
        elements.appendAll(source.spannedElements());
        for (int row = 0; row < source.size(); row++) {
            offsets[firstRow + row + 1] = source.end(row) + shift;
        }
    }
}
