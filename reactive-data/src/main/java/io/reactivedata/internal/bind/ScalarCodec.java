package io.reactivedata.internal.bind;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.TickUnit;
import io.reactivedata.block.Validity;
import io.reactivedata.error.ValueException;
import org.jspecify.annotations.Nullable;

/** A value without parts, of a class that {@code Row.get} returns. Subclasses add other classes, or speed. */
class ScalarCodec extends Codec {
    private final boolean declared;

    /** A {@code declared} type comes from an annotation, and so overrides the digits or unit of a column. */
    ScalarCodec(Site site, DataType type, boolean declared) {
        super(site, type);
        this.declared = declared;
    }

    @Override
    DataType typeFrom(SchemaField input) {
        DataType from = input.type();
        if (!takes(from)) {
            throw site().cannotTake(input);
        }
        if (declared) {
            return type();
        }
        if (type().kind() == DataKind.DECIMAL && (from.equals(DataType.INT) || from.equals(DataType.LONG))) {
            return DataType.decimal(from.equals(DataType.INT) ? 10 : 19, 0);
        }
        if (type().kind() == DataKind.TIMESTAMP && from.kind() == DataKind.DATE) {
            // Nanoseconds would not reach the last day of 9999, which many tables use for "never".
            return DataType.timestamp(TickUnit.MICROS);
        }
        return from.kind() == type().kind() ? from : type();
    }

    private boolean takes(DataType from) {
        return switch (type().kind()) {
            case INT, LONG, FLOAT, DOUBLE, DECIMAL -> from.isNumeric();
            case TIMESTAMP -> from.kind() == DataKind.TIMESTAMP || from.kind() == DataKind.DATE;
            default -> from.kind() == type().kind();
        };
    }

    @Override
    final ValueReader openPresent(DataType columnType, Column column) {
        boolean shareable = columnType.kind() != DataKind.BINARY;
        if (column instanceof DictionaryColumn encoded) {
            ValueReader entries = openFlat(columnType, encoded.dictionary());
            IntColumn ids = encoded.ids();
            int size = encoded.dictionary().size();
            return shareable && size <= ids.size()
                    ? oncePerEntry(entries, size, ids)
                    : row -> entries.get(ids.get(row));
        }
        if (column instanceof ConstantColumn constant) {
            int size = column.size();
            return openPresent(
                    columnType,
                    constant.single().isNull(0)
                            ? constant.flat()
                            : new DictionaryColumn(
                                    new IntColumn(new int[size], size, Validity.ALL), constant.single()));
        }
        return openFlat(columnType, column);
    }

    /** Entries are made on first use, so that a bad one fails only its own rows. They are immutable, so a race is harmless. */
    private static ValueReader oncePerEntry(ValueReader entries, int size, IntColumn ids) {
        @Nullable Object[] made = new Object[size];
        return row -> {
            int id = ids.get(row);
            Object value = made[id];
            if (value == null) {
                value = entries.get(id);
                made[id] = value;
            }
            return value;
        };
    }

    ValueReader openFlat(DataType columnType, Column flat) {
        return row -> flat.value(columnType, row);
    }

    @Override
    final void writePresent(ColumnBuilder builder, Object value) {
        try {
            append(builder, value);
        } catch (ValueException e) {
            throw site().locate(e, remedy());
        }
    }

    private String remedy() {
        return switch (type().kind()) {
            case DECIMAL -> ". Round the value, or give the component a @Decimal that holds it";
            case TIME, TIMESTAMP, INSTANT ->
                type().unit() == TickUnit.NANOS
                        ? ". Nanoseconds reach from 1677 to 2262: give the component @Resolution(MICROS)"
                        : ". Truncate the value, or give the component another @Resolution";
            default -> "";
        };
    }

    void append(ColumnBuilder builder, Object value) {
        builder.appendValue(value);
    }
}
