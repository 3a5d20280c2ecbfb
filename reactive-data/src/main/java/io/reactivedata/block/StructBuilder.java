package io.reactivedata.block;

import java.util.List;

/** Builds a {@link StructColumn}: append one value to each {@link #field}, then call {@link #endStruct}. */
public final class StructBuilder extends ColumnBuilder {
    private final List<ColumnBuilder> fields;

    StructBuilder(DataType type, int capacity) {
        super(type, capacity);
        fields = type.fields().fields().stream()
                .map(field -> ColumnBuilder.of(field.type(), capacity))
                .toList();
    }

    public ColumnBuilder field(int position) {
        return fields.get(position);
    }

    public void endStruct() {
        claim(1);
    }

    @Override
    public void truncate(int newSize) {
        super.truncate(newSize);
        fields.forEach(field -> field.truncate(newSize));
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (ColumnBuilder field : fields) {
            bytes += field.bytes();
        }
        return bytes;
    }

    @Override
    public StructColumn build() {
        return new StructColumn(fields.stream().map(ColumnBuilder::build).toList(), size(), validity());
    }

    @Override
    void resize(int rows) {
        // The fields grow by themselves.
    }

    @Override
    void fillNull(int row) {
        fields.forEach(ColumnBuilder::appendNull);
    }

    @Override
    void copy(Column flat, int firstRow) {
        List<Column> sources = ((StructColumn) flat).fields();
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).appendAll(sources.get(i));
        }
    }
}
