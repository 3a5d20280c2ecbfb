package io.reactivedata.block;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column of a block: flat, {@link DictionaryColumn dictionary} or {@link ConstantColumn constant}.
 * A column does not know its {@link DataType}; the block's schema does.
 *
 * <p>Columns are immutable by agreement. For speed they neither copy the arrays that they are given nor those that they
 * hand out, so nobody may write to one. What an array holds under a null is arbitrary.
 */
public abstract sealed class Column
        permits BooleanColumn,
                IntColumn,
                LongColumn,
                FloatColumn,
                DoubleColumn,
                BytesColumn,
                ListColumn,
                StructColumn,
                DictionaryColumn,
                ConstantColumn {
    private final Storage storage;
    private final int size;
    private final Validity validity;

    Column(Storage storage, int size, Validity validity) {
        this.storage = storage;
        this.size = size;
        this.validity = validity;
    }

    /** Returns a flat column of Java values, which are those that {@link Row#get} returns for the type. */
    public static Column of(DataType type, List<? extends @Nullable Object> values) {
        ColumnBuilder builder = ColumnBuilder.of(type, values.size());
        values.forEach(builder::appendValue);
        return builder.build();
    }

    /** Returns a column that repeats one Java value, or null. */
    public static Column constant(DataType type, @Nullable Object value, int size) {
        return new ConstantColumn(of(type, Collections.singletonList(value)), size);
    }

    /** Joins columns of one type end to end. Dictionaries are kept if they are shared or small. */
    public static Column concat(DataType type, List<Column> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Column encoded = DictionaryColumn.concatEncoded(type, parts);
        if (encoded != null) {
            return encoded;
        }
        ColumnBuilder builder =
                ColumnBuilder.of(type, parts.stream().mapToInt(Column::size).sum());
        if (builder instanceof BytesBuilder bytes) {
            bytes.reserveBytes(ColumnBuilder.arrayLength(parts.stream()
                    .mapToLong(part -> part instanceof BytesColumn flat ? flat.start(flat.size()) - flat.start(0) : 0)
                    .sum()));
        }
        parts.forEach(builder::appendAll);
        return builder.build();
    }

    /** Returns how the values are held once the column is {@link #flat}. */
    public final Storage storage() {
        return storage;
    }

    public final int size() {
        return size;
    }

    public final Validity validity() {
        return validity;
    }

    public final boolean isNull(int row) {
        return !validity.isValid(row);
    }

    /** Returns one row as the Java value that {@link Row#get} returns for the type. */
    public final @Nullable Object value(DataType type, int row) {
        return JavaValues.read(type, this, Objects.checkIndex(row, size));
    }

    /** Returns {@code count} rows from {@code first} on, without copying. */
    public final Column slice(int first, int count) {
        Objects.checkFromIndexSize(first, count, size);
        return count == size ? this : view(first, count, validity.skip(first));
    }

    /** Returns this column with further nulls, where {@code mask} has them. */
    public final Column masked(Validity mask) {
        return mask.mayHaveNulls() ? view(0, size, validity.and(mask, size)) : this;
    }

    /** Returns the first {@code count} of the given rows, which may repeat and come in any order. */
    public abstract Column take(int[] rows, int count);

    /** Returns the same values in the column class of their {@link Storage}. Nested columns may stay encoded. */
    public Column flat() {
        return this;
    }

    /** Estimates the memory behind these rows. */
    public final long bytes() {
        return valueBytes() + validity.bytes(size);
    }

    abstract long valueBytes();

    abstract Column view(int first, int count, Validity validity);
}
