package io.reactivedata.csv;

import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.text.TypedTextSource;
import io.reactivedata.text.internal.Inspection;
import io.reactivedata.text.internal.TextOptions;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A source of CSV files. What no option sets is guessed, for each file by itself. See {@link Csv#source}. */
public final class CsvSource extends TypedTextSource<CsvSource> {
    private static final long serialVersionUID = 1;

    private final ReadOptions options;

    CsvSource(FileSourceOptions files, TextOptions text, ReadOptions options) {
        super(files, text);
        this.options = options;
    }

    /** Sets the ASCII character between fields, instead of guessing among comma, semicolon, tab and pipe. */
    public CsvSource delimiter(char delimiter) {
        return with(copy -> copy.delimiter = Dialect.checked("delimiter", delimiter));
    }

    /** Sets the ASCII character that quotes a field. The default is {@code "}. */
    public CsvSource quote(char quote) {
        return with(copy -> copy.quote = Dialect.checked("quote", quote));
    }

    /** Reads quotes as ordinary characters, so that every line is a row. */
    public CsvSource noQuotes() {
        return with(copy -> copy.quote = Dialect.NONE);
    }

    /** Sets what escapes a quote within quotes, such as a backslash. Pass the quote itself to allow only doubling. */
    public CsvSource escape(char escape) {
        return with(copy -> copy.escape = Dialect.checked("escape", escape));
    }

    /** Sets whether spaces around fields are left out. By default they are if a space follows every delimiter. */
    public CsvSource trimSpaces(boolean trims) {
        return with(copy -> copy.trims = trims);
    }

    /** Sets whether the first row holds the names of the columns. */
    public CsvSource header(boolean present) {
        return with(copy -> copy.header = present);
    }

    /** Sets how many lines come before the header, or before the first row if there is no header. */
    public CsvSource skipLines(int lines) {
        if (lines < 0) {
            throw new IllegalArgumentException("Cannot set skipLines to " + lines + ": it must be at least 0");
        }
        return with(copy -> copy.skipLines = lines);
    }

    /** Names the columns by position, in place of any header. */
    public CsvSource columnNames(String name, String... more) {
        return columnNames(Stream.concat(Stream.of(name), Stream.of(more)).toList());
    }

    /** Names the columns by position, in place of any header. */
    public CsvSource columnNames(List<String> names) {
        if (names.isEmpty() || Set.copyOf(names).size() < names.size()) {
            throw new IllegalArgumentException("Cannot name the columns " + names + ": give one or more, each once");
        }
        return with(copy -> copy.columnNames = List.copyOf(names));
    }

    /**
     * Sets the words that mean null, besides an empty field. In a text column they do so unless they are quoted. By
     * default {@code NA}, {@code N/A}, {@code NULL} and {@code \N} are null, but not in text columns.
     */
    public CsvSource nullWords(String... words) {
        return nullWords(List.of(words));
    }

    /** See {@link #nullWords(String...)}. */
    public CsvSource nullWords(List<String> words) {
        return with(copy -> copy.nullWords = NullWords.stated(words));
    }

    /** Sets the decimal mark, a point or a comma. By default it is a point, or either if the delimiter is no comma. */
    public CsvSource decimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new IllegalArgumentException(
                    "Cannot set decimalMark to '" + mark + "': it must be a point or a comma");
        }
        return with(copy -> copy.decimalMark = mark);
    }

    private CsvSource with(Consumer<ReadOptions> change) {
        return new CsvSource(fileOptions(), textOptions(), options.with(change));
    }

    @Override
    protected CsvSource withOptions(FileSourceOptions files, TextOptions text) {
        return new CsvSource(files, text, options);
    }

    @Override
    protected Inspection<?> inspection(OpenRequest request) {
        return new CsvInspection(textOptions(), options, request);
    }

    @Override
    public Description describe() {
        return CsvConnector.describe(textOptions().describe(fileOptions().describe(CsvConnector.NAME)), options);
    }

    @Override
    public String toString() {
        return "Csv(" + fileOptions() + ")";
    }
}
