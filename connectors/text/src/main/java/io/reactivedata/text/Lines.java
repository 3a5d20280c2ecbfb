package io.reactivedata.text;

import io.reactivedata.files.FileSourceOptions;
import io.reactivedata.text.internal.TextOptions;
import java.util.List;

/** Reads text a line to a row, as the one string column {@code line}. Blank lines are rows too. */
public final class Lines {
    private Lines() {}

    /** Reads a file, a folder or a glob. */
    public static LinesSource source(String pathOrUri) {
        return new LinesSource(FileSourceOptions.of(pathOrUri), TextOptions.DEFAULT);
    }

    /** Reads files and folders, none of which is taken for a glob. */
    public static LinesSource source(List<String> pathsOrUris) {
        return new LinesSource(FileSourceOptions.of(pathsOrUris), TextOptions.DEFAULT);
    }
}
