package io.reactivedata.expr;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a column's values in a row group, page or partition.
 *
 * @param min no value is below it, or null if unknown. It is of the class that {@code Row.get} returns for the column.
 * @param max no value other than NaN is above it, or null if unknown
 * @param mayHaveValues false if every row is null
 * @param mayHaveNaN whether there may be NaNs, which the bounds do not cover; it counts only for floats and doubles
 */
public record ColumnRange(
        @Nullable Object min, @Nullable Object max, boolean mayHaveNulls, boolean mayHaveValues, boolean mayHaveNaN) {
    /** Nothing is known. */
    public static final ColumnRange UNKNOWN = new ColumnRange(null, null, true, true, true);

    /** Every row is null. */
    public static final ColumnRange ALL_NULL = new ColumnRange(null, null, true, false, false);

    /** Returns a range between bounds, in which floats and doubles may also be NaN. */
    public static ColumnRange between(@Nullable Object min, @Nullable Object max, boolean mayHaveNulls) {
        return new ColumnRange(min, max, mayHaveNulls, true, true);
    }

    /** Returns the range in which every row has one value, or is null, as in a partition. */
    public static ColumnRange only(@Nullable Object value) {
        return value == null ? ALL_NULL : new ColumnRange(value, value, false, true, false);
    }
}
