package io.reactivedata.parquet;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.TickUnit;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.files.FileSource;
import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.files.InputFile;
import io.reactivedata.files.InspectedFile;
import io.reactivedata.parquet.internal.format.Limit;
import io.reactivedata.parquet.internal.format.ReadOptions;
import io.reactivedata.parquet.internal.format.ReadOptions.Flag;
import io.reactivedata.parquet.internal.read.Inspector;
import java.io.InputStream;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * Parquet files to read, from {@link Parquet#source}. Every option returns a copy. A task reads a row group, or a share
 * of a large one, and holds a page and the dictionary of each wanted column. Filters skip row groups and pages by their
 * statistics. A damaged file, or one past a limit, fails the run even if it sets bad rows aside.
 */
public final class ParquetSource extends FileSource<ParquetSource> {
    private static final long serialVersionUID = 1;

    private final ReadOptions options;

    ParquetSource(FileSourceOptions files, ReadOptions options) {
        super(files);
        this.options = options;
    }

    /**
     * Reads all timestamps in one unit. By default each column keeps its own, and INT96 is read as microseconds. A value
     * that the unit cannot hold exactly is an error.
     */
    public ParquetSource timestampUnit(TickUnit unit) {
        return with(options.withTimestampUnit(requireNonNull(unit, "unit")));
    }

    /** Rounds a timestamp down where it is finer than the {@link #timestampUnit unit that it is read in}. */
    public ParquetSource truncateTimestamps() {
        return with(options.with(Flag.TRUNCATE_TIMESTAMPS));
    }

    /** Reads binary columns without an annotation as strings, which is what older Impala and Hive meant by them. */
    public ParquetSource binaryAsText() {
        return with(options.with(Flag.BINARY_AS_TEXT));
    }

    /** Reads string columns as binary, for files whose text is not UTF-8. */
    public ParquetSource textAsBinary() {
        return with(options.with(Flag.TEXT_AS_BINARY));
    }

    /** Reads pages that fail their checksums, to salvage a damaged file. Their values may be wrong. */
    public ParquetSource ignoreChecksums() {
        return with(options.with(Flag.IGNORE_CHECKSUMS));
    }

    /** Refuses a file with a larger footer. The default is 64 MiB. */
    public ParquetSource maxFooterBytes(int bytes) {
        return with(options.with(Limit.FOOTER_BYTES, bytes));
    }

    /** Refuses a page that is larger as it is stored. The default is 256 MiB. */
    public ParquetSource maxPageBytes(int bytes) {
        return with(options.with(Limit.PAGE_BYTES, bytes));
    }

    /** Refuses a page, or one column of a block, that expands to more. The default is 256 MiB. */
    public ParquetSource maxDecompressedPageBytes(int bytes) {
        return with(options.with(Limit.DECOMPRESSED_BYTES, bytes));
    }

    /** Refuses a file with more columns, counting those within nested fields. The default is 50,000. */
    public ParquetSource maxColumns(int columns) {
        return with(options.with(Limit.COLUMNS, columns));
    }

    /** Refuses a schema that nests deeper. A list or map counts twice. The default is 64, and the most 127. */
    public ParquetSource maxDepth(int depth) {
        return with(options.with(Limit.DEPTH, depth));
    }

    /**
     * Returns a source that reads a stream with these options, which one run can do. The path then only names the stream
     * in errors. Parquet is read from its end, so the stream is first copied to a temporary file, which goes with the run.
     */
    public Source from(InputStream stream) {
        return spooling(requireNonNull(stream, "stream"));
    }

    @Override
    protected ParquetSource withFileOptions(FileSourceOptions changed) {
        return new ParquetSource(changed, options);
    }

    @Override
    protected Mono<List<InspectedFile>> inspect(List<InputFile> files, OpenRequest request) {
        return forEachFile(files, request, new Inspector(options)::inspect);
    }

    private ParquetSource with(ReadOptions changed) {
        return new ParquetSource(fileOptions(), changed);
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
