package io.reactivedata.parquet.internal.write;

import java.io.Serializable;
import org.apache.parquet.format.CompressionCodec;

/**
 * The settings of a sink that bear on a single file.
 *
 * @param rowGroupBytes 0 to go by the heap of the process that writes
 */
public record WriteOptions(CompressionCodec codec, int rowGroupRows, int rowGroupBytes) implements Serializable {
    public static final WriteOptions DEFAULT = new WriteOptions(CompressionCodec.SNAPPY, 1 << 17, 0);

    /** Each worker holds a row group beside the one that is being gathered, which a small heap must have room for. */
    public long rowGroupBytesHere() {
        return rowGroupBytes > 0
                ? rowGroupBytes
                : Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 16);
    }
}
