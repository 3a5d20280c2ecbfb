package io.reactivedata.json;

import io.reactivedata.files.FileSinkOptions;
import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.text.internal.TextEncoder;
import io.reactivedata.text.internal.TextOptions;
import java.util.List;

/** Sources and sinks of JSON files, in which each object is a row. */
public final class Json {
    private Json() {}

    /** Reads a file, a folder or a glob: JSON Lines, arrays of objects, or objects one after another. */
    public static JsonSource source(String pathOrUri) {
        return new JsonSource(FileSourceOptions.of(pathOrUri), TextOptions.DEFAULT, ReadOptions.DEFAULT);
    }

    /** Reads files and folders, none of which is taken for a glob. */
    public static JsonSource source(List<String> pathsOrUris) {
        return new JsonSource(FileSourceOptions.of(pathsOrUris), TextOptions.DEFAULT, ReadOptions.DEFAULT);
    }

    /** Returns the format {@code application/json}, which writes one array. It reads any layout. */
    public static JsonFormat arrayFormat() {
        return JsonFormat.ARRAY;
    }

    /** Returns the format {@code application/x-ndjson}, which has a row on each line. */
    public static JsonFormat linesFormat() {
        return JsonFormat.LINES;
    }

    /** Writes a folder of JSON Lines. */
    public static JsonSink sink(String pathOrUri) {
        return new JsonSink(FileSinkOptions.of(pathOrUri), TextEncoder.compressionOf(pathOrUri));
    }
}
