package io.reactivedata.parquet.internal.format;

import io.reactivedata.block.DataType;
import io.reactivedata.block.SchemaField;

/** The {@link SchemaField#hints} that keep a Parquet type which no {@link DataType} stands for alone. */
final class Hints {
    /** One of the names below, or an integer's, such as {@code int8} or {@code uint64}. */
    static final String TYPE = "parquet.type";

    static final String JSON = "json";
    static final String BSON = "bson";
    static final String ENUM = "enum";
    static final String FLOAT_16 = "float16";
    static final String INTERVAL = "interval";
    static final String UTC_TIME = "utc-time";
    static final String VARIANT = "variant";
    static final String GEOMETRY = "geometry";
    static final String GEOGRAPHY = "geography";

    /** The bytes of fixed-length binary. */
    static final String LENGTH = "parquet.length";

    /** The coordinate reference system of a geometry or geography. */
    static final String CRS = "parquet.crs";

    /** How a geography's edges are interpolated. */
    static final String EDGES = "parquet.edges";

    private Hints() {}

    static String integer(int bits, boolean signed) {
        return (signed ? "int" : "uint") + bits;
    }
}
