package io.reactivedata.csv;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.files.FileEncoder;
import io.reactivedata.files.FileSink;
import io.reactivedata.files.FileSinkOptions;
import io.reactivedata.files.FileSource;
import io.reactivedata.text.TextCompression;
import io.reactivedata.text.internal.TextEncoder;
import java.util.List;
import java.util.function.Consumer;

/** A sink of CSV files in UTF-8, quoted as in RFC 4180. See {@link Csv#sink}. */
public final class CsvSink extends FileSink<CsvSink> {
    private static final long serialVersionUID = 1;

    private final WriteOptions options;

    CsvSink(FileSinkOptions files, WriteOptions options) {
        super(files);
        this.options = options;
    }

    /** Sets the ASCII character between fields. The default is a comma. */
    public CsvSink delimiter(char delimiter) {
        if (Dialect.checked("delimiter", delimiter) == '"') {
            throw new IllegalArgumentException("Cannot set delimiter to the quote");
        }
        return with(copy -> copy.delimiter = delimiter);
    }

    /** Sets whether each file starts with the names of the columns, as it does by default. */
    public CsvSink header(boolean present) {
        return with(copy -> copy.header = present);
    }

    /** Sets what stands for null, instead of an empty field. A string that is spelt the same is quoted. */
    public CsvSink nullWord(String word) {
        requireNonNull(word, "word");
        return with(copy -> copy.nullWord = word);
    }

    /** Ends lines with CRLF instead of LF. */
    public CsvSink crlf() {
        return with(copy -> copy.crlf = true);
    }

    /** Starts each file with a byte order mark, by which Excel knows it for UTF-8. */
    public CsvSink byteOrderMark() {
        return with(copy -> copy.byteOrderMark = true);
    }

    /**
     * Keeps a spreadsheet from running text as a formula, by an apostrophe before any string or column name that starts
     * with {@code =}, {@code +}, {@code -}, {@code @}, a tab or a line break. The apostrophe stays when the file is read.
     */
    public CsvSink escapeFormulas() {
        return with(copy -> copy.escapesFormulas = true);
    }

    CsvSink verbatim() {
        return with(copy -> copy.escapesFormulas = false);
    }

    /** Sets the compression. By default there is none, unless the path ends with {@code .gz} or {@code .zst}. */
    public CsvSink compression(TextCompression compression) {
        requireNonNull(compression, "compression");
        return with(copy -> copy.compression = compression);
    }

    private CsvSink with(Consumer<WriteOptions> change) {
        return new CsvSink(fileOptions(), options.with(change));
    }

    @Override
    protected CsvSink withFileOptions(FileSinkOptions changed) {
        return new CsvSink(changed, options);
    }

    @Override
    protected String extension() {
        return (options.delimiter == '\t' ? ".tsv" : ".csv") + options.compression.extension();
    }

    @Override
    protected boolean isDataFile(String name) {
        return TextEncoder.hasExtension(name, ".csv") || TextEncoder.hasExtension(name, ".tsv");
    }

    @Override
    protected boolean storesNames() {
        return options.header;
    }

    @Override
    protected FileEncoder<?> encoder(Schema schema) {
        RowPrinter printer = new RowPrinter(schema, options);
        return new TextEncoder(options.compression, printer.preamble(), printer::print);
    }

    @Override
    protected FileSource<?> source(String path) {
        return Csv.source(List.of(path))
                .delimiter(options.delimiter)
                .header(options.header)
                .skipLines(0)
                .trimSpaces(false);
    }

    @Override
    public Description describe() {
        return CsvConnector.describe(fileOptions().describe(CsvConnector.NAME), options);
    }

    @Override
    public String toString() {
        return "Csv(" + fileOptions() + ")";
    }
}
