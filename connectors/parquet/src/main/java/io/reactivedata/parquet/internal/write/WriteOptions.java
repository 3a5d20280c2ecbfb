package io.reactivedata.parquet.internal.write;

import java.io.Serializable;
import org.apache.parquet.format.CompressionCodec;

/** The settings of a sink that bear on a single file. */
public record WriteOptions(CompressionCodec codec, int rowGroupRows, int rowGroupBytes) implements Serializable {
    public static final WriteOptions DEFAULT = new WriteOptions(CompressionCodec.SNAPPY, 1 << 17, 16 << 20);

    public WriteOptions {
        if (rowGroupRows < 1 || rowGroupBytes < 1) {
            throw new IllegalArgumentException("Cannot make row groups of " + rowGroupRows + " rows and "
                    + rowGroupBytes + " bytes: both must be at least 1");
        }
    }
}
