package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.TickUnit;
import java.io.Serializable;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values are stored.
 *
 * @param width the bytes of one value, or 0 if they vary or are a single bit
 * @param unit the unit of a stored timestamp
 */
public record LeafType(
        Type physical, int width, Meaning meaning, @Nullable TickUnit unit) implements Serializable {
    /** What lies between a stored value and the value in a column. */
    public enum Meaning {
        /** Nothing: they are the same. */
        SAME,
        TEXT,
        /** Bytes that have no order, such as an interval or a geometry. */
        OPAQUE,
        /** An int that a column holds as a long. */
        WIDENED,
        UNSIGNED_32,
        UNSIGNED_64,
        /** A decimal in big-endian bytes. */
        DECIMAL,
        FLOAT_16,
        TIMESTAMP,
        INT_96,
        NULL
    }
}
