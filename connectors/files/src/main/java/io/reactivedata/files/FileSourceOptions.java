package io.reactivedata.files;

import io.reactivedata.block.DataType;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.Options;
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

    private FileSourceOptions(
            List<String> paths,
            boolean literal,
            @Nullable String fileNameColumn,
            boolean partitions,
            Map<String, DataType> partitionTypes) {
        if (paths.isEmpty() || paths.stream().anyMatch(String::isBlank)) {
            throw new IllegalArgumentException("Cannot read from a blank path or an empty list of paths");
        }
        this.paths = List.copyOf(paths);
        this.literal = literal;
        this.fileNameColumn = fileNameColumn;
        this.partitions = partitions;
        this.partitionTypes = Map.copyOf(partitionTypes);
    }

    /** Reads a file, a folder or a glob. */
    public static FileSourceOptions of(String pathOrUri) {
        return new FileSourceOptions(List.of(pathOrUri), false, null, true, Map.of());
    }

    /** Reads files and folders, none of which is taken for a glob. */
    public static FileSourceOptions of(List<String> pathsOrUris) {
        return new FileSourceOptions(pathsOrUris, true, null, true, Map.of());
    }

    /** Reads back what {@link #describe} wrote. */
    public static FileSourceOptions from(Options options) {
        boolean literal = options.has("paths");
        return new FileSourceOptions(
                literal ? options.paths("paths") : List.of(options.path("path")),
                literal,
                options.find("fileNameColumn", String.class).orElse(null),
                !options.flag("ignorePartitions"),
                options.map("partitionTypes", DataType.class));
    }

    /** Starts the description of a format's source with these options. */
    public Description describe(String connector) {
        return Description.of(connector)
                .with(literal ? "paths" : "path", literal ? paths : paths.get(0))
                .with("fileNameColumn", fileNameColumn)
                .flag("ignorePartitions", !partitions)
                .with("partitionTypes", partitionTypes, Map.of());
    }

    FileSourceOptions withFileNameColumn(String column) {
        return new FileSourceOptions(paths, literal, column, partitions, partitionTypes);
    }

    FileSourceOptions withoutPartitions() {
        return new FileSourceOptions(paths, literal, fileNameColumn, false, partitionTypes);
    }

    FileSourceOptions withPartitionType(String key, DataType type) {
        Map<String, DataType> types = new HashMap<>(partitionTypes);
        types.put(key, type);
        return new FileSourceOptions(paths, literal, fileNameColumn, partitions, types);
    }

    /** Names the paths, as a source's {@code toString} should. */
    @Override
    public String toString() {
        return paths.size() == 1 ? paths.get(0) : paths.get(0) + " and " + (paths.size() - 1) + " more";
    }
}
