package io.reactivedata.files;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** The options that all file sinks share. A format only keeps them and hands them to {@link FileSink}. */
public final class FileSinkOptions implements Serializable {
    private static final long serialVersionUID = 1;

    // Set only on a fresh copy, in with.
    final String path;
    SaveMode mode = SaveMode.FAIL_IF_EXISTS;
    List<String> partitionBy = List.of();
    long targetFileBytes = 256L << 20;
    long maxRowsPerFile = Long.MAX_VALUE;
    boolean singleFile;
    boolean allowAddingColumns;
    boolean allowDroppingColumns;
    boolean allowDroppingPartitions;

    private FileSinkOptions(String path) {
        this.path = path;
    }

    public static FileSinkOptions of(String pathOrUri) {
        if (pathOrUri.isBlank()) {
            throw new IllegalArgumentException("Cannot write to a blank path");
        }
        return new FileSinkOptions(pathOrUri);
    }

    FileSinkOptions with(Consumer<FileSinkOptions> change) {
        FileSinkOptions copy = new FileSinkOptions(path);
        copy.mode = mode;
        copy.partitionBy = partitionBy;
        copy.targetFileBytes = targetFileBytes;
        copy.maxRowsPerFile = maxRowsPerFile;
        copy.singleFile = singleFile;
        copy.allowAddingColumns = allowAddingColumns;
        copy.allowDroppingColumns = allowDroppingColumns;
        copy.allowDroppingPartitions = allowDroppingPartitions;
        change.accept(copy);
        return copy;
    }

    long rowLimit() {
        return singleFile ? Long.MAX_VALUE : maxRowsPerFile;
    }

    long byteTarget() {
        return singleFile ? Long.MAX_VALUE : targetFileBytes;
    }

    /** Names the path, as a sink's {@code toString} should. */
    @Override
    public String toString() {
        return path;
    }
}
