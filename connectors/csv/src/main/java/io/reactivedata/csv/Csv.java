package io.reactivedata.csv;

import io.reactivedata.files.FileSinkOptions;
import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.text.internal.TextEncoder;
import io.reactivedata.text.internal.TextOptions;
import java.util.List;

/** Sources and sinks of CSV files, and of their relatives with tabs, semicolons or pipes. */
public final class Csv {
    private Csv() {}

    /** Reads a file, a folder or a glob. The encoding, dialect, header and types are guessed unless they are set. */
    public static CsvSource source(String pathOrUri) {
        return new CsvSource(FileSourceOptions.of(pathOrUri), TextOptions.DEFAULT, ReadOptions.DEFAULT);
    }

    /** Reads files and folders, none of which is taken for a glob. */
    public static CsvSource source(List<String> pathsOrUris) {
        return new CsvSource(FileSourceOptions.of(pathsOrUris), TextOptions.DEFAULT, ReadOptions.DEFAULT);
    }

    /** Returns the format {@code text/csv}. Downloads end up in spreadsheets, so it escapes formulas as it writes. */
    public static CsvFormat format() {
        return CsvFormat.DEFAULT;
    }

    /** Writes a folder of UTF-8 files with commas and a header. */
    public static CsvSink sink(String pathOrUri) {
        return new CsvSink(FileSinkOptions.of(pathOrUri), WriteOptions.of(TextEncoder.compressionOf(pathOrUri)));
    }
}
