package io.reactivedata.files;

import io.reactivedata.block.DataType;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.NamedConnection;
import io.reactivedata.connector.Options;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreConnection;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options that all file sources share. A format only keeps them and hands them to {@link FileSource}. */
public final class FileSourceOptions implements Serializable {
    private static final long serialVersionUID = 1;

    final List<String> paths;
    final boolean literal;
    final @Nullable String fileNameColumn;
    final boolean partitions;
    final Map<String, DataType> partitionTypes;
    final @Nullable NamedConnection<StoreConnection> connection;

    private FileSourceOptions(
            List<String> paths,
            boolean literal,
            @Nullable String fileNameColumn,
            boolean partitions,
            Map<String, DataType> partitionTypes,
            @Nullable NamedConnection<StoreConnection> connection) {
        if (paths.isEmpty() || paths.stream().anyMatch(String::isBlank)) {
            throw new IllegalArgumentException("Cannot read from a blank path or an empty list of paths");
        }
        this.paths = List.copyOf(paths);
        this.literal = literal;
        this.fileNameColumn = fileNameColumn;
        this.partitions = partitions;
        this.partitionTypes = Map.copyOf(partitionTypes);
        this.connection = connection;
    }

    /** Reads a file, a folder or a glob. */
    public static FileSourceOptions of(String pathOrUri) {
        return new FileSourceOptions(List.of(pathOrUri), false, null, true, Map.of(), null);
    }

    /** Reads files and folders, none of which is taken for a glob. */
    public static FileSourceOptions of(List<String> pathsOrUris) {
        return new FileSourceOptions(pathsOrUris, true, null, true, Map.of(), null);
    }

    /** Reads back what {@link #describe} wrote. */
    public static FileSourceOptions from(Options options) {
        boolean literal = options.has("paths");
        return new FileSourceOptions(
                literal ? options.paths("paths") : List.of(options.path("path")),
                literal,
                options.find("fileNameColumn", String.class).orElse(null),
                !options.flag("ignorePartitions"),
                options.map("partitionTypes", DataType.class),
                options.has("connection") ? options.connection("connection", StoreConnection.class) : null);
    }

    /** Starts the description of a format's source with these options. */
    public Description describe(String connector) {
        return Description.of(connector)
                .with(literal ? "paths" : "path", literal ? paths : paths.get(0))
                .with("connection", connection)
                .with("fileNameColumn", fileNameColumn)
                .flag("ignorePartitions", !partitions)
                .with("partitionTypes", partitionTypes, Map.of());
    }

    FileSourceOptions withFileNameColumn(String column) {
        return new FileSourceOptions(paths, literal, column, partitions, partitionTypes, connection);
    }

    FileSourceOptions withoutPartitions() {
        return new FileSourceOptions(paths, literal, fileNameColumn, false, partitionTypes, connection);
    }

    FileSourceOptions withPartitionType(String key, DataType type) {
        Map<String, DataType> types = new HashMap<>(partitionTypes);
        types.put(key, type);
        return new FileSourceOptions(paths, literal, fileNameColumn, partitions, types, connection);
    }

    FileSourceOptions withConnection(NamedConnection<StoreConnection> named) {
        return new FileSourceOptions(paths, literal, fileNameColumn, partitions, partitionTypes, named);
    }

    /** Names the paths, as a source's {@code toString} should. */
    @Override
    public String toString() {
        return Store.shown(paths.get(0)) + (paths.size() == 1 ? "" : " and " + (paths.size() - 1) + " more");
    }
}
