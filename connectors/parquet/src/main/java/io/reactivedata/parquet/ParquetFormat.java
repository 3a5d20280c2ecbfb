package io.reactivedata.parquet;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.StreamEncoder;
import io.reactivedata.files.EncodedStream;
import io.reactivedata.files.FileEncoder;
import java.io.InputStream;
import java.util.List;
import java.util.function.UnaryOperator;

/** Parquet as a stream of bytes. See {@link Parquet#format}. */
public final class ParquetFormat implements DataFormat {
    private static final long serialVersionUID = 1;

    /** Each export gathers a row group, and many run at once. */
    private static final int ROW_GROUP_BYTES = 2 << 20;

    static final ParquetFormat DEFAULT = new ParquetFormat(
            Parquet.source("the Parquet input"),
            Parquet.sink("the Parquet output").rowGroupBytes(ROW_GROUP_BYTES));

    private final ParquetSource source;
    private final ParquetSink sink;

    private ParquetFormat(ParquetSource source, ParquetSink sink) {
        this.source = source;
        this.sink = sink;
    }

    /** Returns a copy that reads with the options of a source, such as {@code parquet -> parquet.maxColumns(100)}. */
    public ParquetFormat reading(UnaryOperator<ParquetSource> options) {
        return new ParquetFormat(options.apply(source), sink);
    }

    /** Returns a copy that writes with the options of a sink. Those about files and folders have no effect. */
    public ParquetFormat writing(UnaryOperator<ParquetSink> options) {
        return new ParquetFormat(source, options.apply(sink));
    }

    @Override
    public List<String> mediaTypes() {
        return List.of("application/vnd.apache.parquet", "application/x-parquet");
    }

    @Override
    public List<String> extensions() {
        return List.of(".parquet");
    }

    @Override
    public Source source(InputStream bytes) {
        return source.from(bytes);
    }

    @Override
    public StreamEncoder<?> encoder(Schema schema) {
        FileEncoder<?> encoder = sink.streamEncoder(schema);
        return new EncodedStream<>(encoder, encoder.chunkBytes(), true);
    }

    @Override
    public String toString() {
        return "Parquet";
    }
}
