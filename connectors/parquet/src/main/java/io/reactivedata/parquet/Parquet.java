package io.reactivedata.parquet;

import io.reactivedata.files.FileSinkOptions;
import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.parquet.internal.format.ReadOptions;
import io.reactivedata.parquet.internal.write.WriteOptions;
import java.util.List;

/**
 * Sources and sinks of Parquet files.
 *
 * <pre>{@code
 * Dataset.read(Parquet.source("trips/"))
 *     .filter(col("km").gt(0))
 *     .write(Parquet.sink("clean/").partitionBy("day"))
 *     .execute();
 * }</pre>
 */
public final class Parquet {
    private Parquet() {}

    /** Returns a source of a file, of all the files under a folder, or of those that match a glob. */
    public static ParquetSource source(String pathOrUri) {
        return new ParquetSource(FileSourceOptions.of(pathOrUri), ReadOptions.DEFAULT);
    }

    /** Returns a source of the given files and folders. Their names are taken literally, not as globs. */
    public static ParquetSource source(List<String> pathsOrUris) {
        return new ParquetSource(FileSourceOptions.of(pathsOrUris), ReadOptions.DEFAULT);
    }

    /** Returns the format {@code application/vnd.apache.parquet}, which writes row groups of 2 MiB and no page index. */
    public static ParquetFormat format() {
        return ParquetFormat.DEFAULT;
    }

    /** Returns a sink that writes files into a folder, compressed with Snappy. */
    public static ParquetSink sink(String pathOrUri) {
        return new ParquetSink(FileSinkOptions.of(pathOrUri), WriteOptions.DEFAULT);
    }
}
