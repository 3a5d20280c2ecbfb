package io.reactivedata.files;

import io.reactivedata.connector.Description;
import io.reactivedata.connector.NamedConnection;
import io.reactivedata.connector.Options;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreConnection;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The options that all file sinks share. A format only keeps them and hands them to {@link FileSink}. */
public final class FileSinkOptions implements Serializable {
    private static final long serialVersionUID = 1;

    // Set only on a fresh copy, in with.
    final String path;

    @Nullable
    NamedConnection<StoreConnection> connection;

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

    /** Makes a format's sink at its path and sets what {@link #describe} wrote, for the format to go on with its own. */
    public static <S extends FileSink<S>> Options.Setter<S> load(Options options, Function<String, S> atPath) {
        S sink = atPath.apply(options.path("path"));
        if (options.has("connection")) {
            NamedConnection<StoreConnection> named = options.connection("connection", StoreConnection.class);
            sink = sink.connection(named.name(), named.value());
        }
        return options.on(sink)
                .set("mode", SaveMode.class, S::mode)
                .list("partitionBy", String.class, S::partitionBy)
                .set("targetFileBytes", Long.class, S::targetFileBytes)
                .set("maxRowsPerFile", Long.class, S::maxRowsPerFile)
                .flag("singleFile", S::singleFile)
                .flag("allowAddingColumns", S::allowAddingColumns)
                .flag("allowDroppingColumns", S::allowDroppingColumns)
                .flag("allowDroppingPartitions", S::allowDroppingPartitions);
    }

    /** Starts the description of a format's sink with these options. */
    public Description describe(String connector) {
        FileSinkOptions defaults = new FileSinkOptions(path);
        return Description.of(connector)
                .with("path", path)
                .with("connection", connection)
                .with("mode", mode, defaults.mode)
                .with("partitionBy", partitionBy, defaults.partitionBy)
                .with("targetFileBytes", targetFileBytes, defaults.targetFileBytes)
                .with("maxRowsPerFile", maxRowsPerFile, defaults.maxRowsPerFile)
                .flag("singleFile", singleFile)
                .flag("allowAddingColumns", allowAddingColumns)
                .flag("allowDroppingColumns", allowDroppingColumns)
                .flag("allowDroppingPartitions", allowDroppingPartitions);
    }

    FileSinkOptions with(Consumer<FileSinkOptions> change) {
        FileSinkOptions copy = new FileSinkOptions(path);
        copy.connection = connection;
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

    Store store() {
        return connection == null ? Store.of(path) : connection.value().store();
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
        return Store.shown(path);
    }
}
