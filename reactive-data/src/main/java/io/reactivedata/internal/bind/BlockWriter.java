package io.reactivedata.internal.bind;

import io.reactivedata.block.Block;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.StructBuilder;
import io.reactivedata.error.ValueException;
import org.jspecify.annotations.Nullable;

/** A {@link RowWriter} that takes back the columns of a row that fails half way. */
final class BlockWriter<T> implements RowWriter<T> {
    /** Appends one value to each field of a struct. */
    @FunctionalInterface
    interface FieldWriter {
        void write(StructBuilder struct, Object value);
    }

    private static final long FULL_BYTES = 8L << 20;
    private static final int ROWS_PER_WEIGHING = 64;

    private final StructBuilder rows;
    private final FieldWriter fields;

    BlockWriter(Schema schema, int expectedRows, FieldWriter fields) {
        this.rows = (StructBuilder) ColumnBuilder.of(DataType.struct(schema), expectedRows);
        this.fields = fields;
    }

    @Override
    public void add(@Nullable T value) {
        if (value == null) {
            throw new ValueException("Cannot store null as a row of "
                    + rows.type().fields() + ". Leave the row out, or use a record whose components are null");
        }
        try {
            fields.write(rows, value);
        } catch (RuntimeException | Error e) {
            rows.truncate(rows.size());
            throw e;
        }
        rows.endStruct();
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public boolean isFull() {
        int size = rows.size();
        return (size < ROWS_PER_WEIGHING || size % ROWS_PER_WEIGHING == 0) && rows.bytes() >= FULL_BYTES;
    }

    @Override
    public Block build() {
        return Block.of(rows.type().fields(), rows.size(), rows.build().fields());
    }
}
