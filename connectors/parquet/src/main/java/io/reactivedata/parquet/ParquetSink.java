package io.reactivedata.parquet;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.files.FileEncoder;
import io.reactivedata.files.FileSink;
import io.reactivedata.files.FileSinkOptions;
import io.reactivedata.parquet.internal.write.ParquetEncoder;
import io.reactivedata.parquet.internal.write.WriteOptions;
import java.util.List;

/** Where to write Parquet files, from {@link Parquet#sink}. Every option returns a copy. */
public final class ParquetSink extends FileSink<ParquetSink> {
    private static final long serialVersionUID = 1;

    private final WriteOptions options;

    ParquetSink(FileSinkOptions files, WriteOptions options) {
        super(files);
        this.options = options;
    }

    /** Sets the codec. The default is {@link ParquetCompression#SNAPPY}. */
    public ParquetSink compression(ParquetCompression codec) {
        return with(new WriteOptions(codec.stored, options.rowGroupRows(), options.rowGroupBytes()));
    }

    /** Ends a row group at this many rows. The default is 131,072. */
    public ParquetSink rowGroupRows(int rows) {
        return with(new WriteOptions(options.codec(), positive(rows, "rows"), options.rowGroupBytes()));
    }

    /** Ends a row group once its rows take this much memory, which each worker needs. The default is a sixteenth of the heap, at most 16 MiB. */
    public ParquetSink rowGroupBytes(int bytes) {
        return with(new WriteOptions(options.codec(), options.rowGroupRows(), positive(bytes, "bytes")));
    }

    private static int positive(int size, String unit) {
        if (size < 1) {
            throw new IllegalArgumentException(
                    "Cannot make row groups of " + size + " " + unit + ": it must be at least 1");
        }
        return size;
    }

    @Override
    protected ParquetSink withFileOptions(FileSinkOptions changed) {
        return new ParquetSink(changed, options);
    }

    @Override
    protected String extension() {
        return ".parquet";
    }

    @Override
    protected FileEncoder<?> encoder(Schema schema) {
        return ParquetEncoder.of(schema, options, true, toString());
    }

    /** Leaves out the page index, which would wait in memory for the end and gains little in small row groups. */
    FileEncoder<?> streamEncoder(Schema schema) {
        return ParquetEncoder.of(schema, options, false, fileOptions().toString());
    }

    @Override
    protected ParquetSource source(String path) {
        return Parquet.source(List.of(path));
    }

    @Override
    protected boolean storesTypes() {
        return true;
    }

    private ParquetSink with(WriteOptions changed) {
        return new ParquetSink(fileOptions(), changed);
    }

    @Override
    public Description describe() {
        return ParquetConnector.describe(fileOptions().describe(ParquetConnector.NAME), options);
    }

    @Override
    public String toString() {
        return "Parquet(" + fileOptions() + ")";
    }
}
