package io.reactivedata.parquet.internal.read;

import io.reactivedata.parquet.internal.format.LeafType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of the values in a column chunk or page.
 *
 * @param min a value that none is below, as stored but with no length before it; null if unknown
 * @param nulls the number of nulls, or -1 if unknown
 * @param nans the number of NaNs, or -1 if unknown
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record StoredBounds(byte @Nullable [] min, byte @Nullable [] max, long nulls, long nans) {
    static final StoredBounds UNKNOWN = new StoredBounds(null, null, -1, -1);

    /** Keeps the bounds only if the writer is known to have found them in the order of the column's type. */
    static StoredBounds of(Statistics statistics, LeafType type, boolean ordered) {
        long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
        long nans = statistics.isSetNan_count() ? statistics.getNan_count() : -1;
        if (ordered && statistics.isSetMin_value() && statistics.isSetMax_value()) {
            return new StoredBounds(statistics.getMin_value(), statistics.getMax_value(), nulls, nans);
        }
        if (ordered && sortsAsSigned(type) && statistics.isSetMin() && statistics.isSetMax()) {
            return new StoredBounds(statistics.getMin(), statistics.getMax(), nulls, nans);
        }
        return new StoredBounds(null, null, nulls, nans);
    }

    /** The older fields compare everything as signed, even the bytes of strings. */
    private static boolean sortsAsSigned(LeafType type) {
        return type.physical() != Type.BYTE_ARRAY
                && type.physical() != Type.FIXED_LEN_BYTE_ARRAY
                && type.meaning() != LeafType.Meaning.UNSIGNED_32
                && type.meaning() != LeafType.Meaning.UNSIGNED_64;
    }
}
