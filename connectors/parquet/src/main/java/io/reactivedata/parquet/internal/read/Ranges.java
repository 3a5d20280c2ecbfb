package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.expr.ColumnRange;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.LeafType;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import io.reactivedata.parquet.internal.format.ReadOptions;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Turns stored bounds into ranges that a filter can be tried against. What is doubtful becomes unknown. */
final class Ranges {
    private static final long SECONDS_PER_DAY = 86_400;

    private Ranges() {}

    /** Returns the range of some rows of a column that is not nested. */
    static ColumnRange of(StoredBounds bounds, long rows, Leaf leaf, ReadOptions options) {
        boolean nullable = leaf.field().nullable();
        if (nullable && bounds.nulls() == rows) {
            return ColumnRange.ALL_NULL;
        }
        Object min = value(bounds.min(), leaf, options);
        Object max = value(bounds.max(), leaf, options);
        // A writer that let a NaN into one bound has spoilt the other too.
        boolean spoilt = isNaN(min) || isNaN(max);
        return new ColumnRange(
                spoilt ? null : min, spoilt ? null : max, nullable && bounds.nulls() != 0, true, bounds.nans() != 0);
    }

    private static @Nullable Object value(byte @Nullable [] stored, Leaf leaf, ReadOptions options) {
        LeafType type = leaf.type();
        if (stored == null || (type.physical() != Type.BYTE_ARRAY && stored.length != Math.max(1, type.width()))) {
            return null;
        }
        Column one = switch (type.physical()) {
            case BOOLEAN -> BooleanColumn.of(stored[0] != 0);
            case BYTE_ARRAY -> new BytesColumn(stored, new int[] {0, stored.length}, 1, Validity.ALL);
            default -> PlainDecoder.fixedWidth(type, stored, 0, 1);
        };
        try {
            Column logical = LogicalValues.of(one, leaf, options);
            return wrapsAround(logical, leaf.field().type())
                    ? null
                    : logical.value(leaf.field().type(), 0);
        } catch (FormatException e) {
            // A shortened bound may end within a character.
            return null;
        }
    }

    /** A time of 24:00 becomes a {@code LocalTime} that is earlier than all others. */
    private static boolean wrapsAround(Column one, DataType type) {
        return type.kind() == DataKind.TIME
                && Math.floorDiv(type.unit().seconds(((LongColumn) one).get(0)), SECONDS_PER_DAY) != 0;
    }

    private static boolean isNaN(@Nullable Object value) {
        return value instanceof Number number && Double.isNaN(number.doubleValue());
    }
}
