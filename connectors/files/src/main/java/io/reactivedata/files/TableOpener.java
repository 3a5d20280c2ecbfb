package io.reactivedata.files;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Table;
import io.reactivedata.error.SchemaException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Turns a listing into a table: prunes the partitions, has the format inspect what is left, and unites the columns. */
final class TableOpener {
    private final FileSource<?> source;
    private final OpenRequest request;
    private final Partitions partitions;
    private final List<InputFile> listed;

    TableOpener(FileSource<?> source, Listing listing, OpenRequest request) {
        this.source = source;
        this.request = request;
        this.partitions = new Partitions(listing, source, request);
        this.listed = listing.files();
    }

    Mono<Table> open() {
        return open(Set.copyOf(partitions.schema().names()));
    }

    private Mono<Table> open(Set<String> pruningKeys) {
        List<InputFile> kept = partitions.prune(listed, request.filters(), pruningKeys);
        List<InputFile> withBytes = withBytes(kept);
        // Where there is nothing to read, one file still has to give the columns.
        List<InputFile> inspected = !withBytes.isEmpty()
                ? withBytes
                : List.of(withBytes(listed).stream().findFirst().orElse(listed.get(0)));
        return source.inspect(inspected, request).flatMap(contents -> {
            Schema stored = SchemaUnion.of(inspected, contents);
            // A column in the files outranks the folders of that name, so those say nothing certain about the rows.
            Set<String> reliable = new HashSet<>(pruningKeys);
            stored.names().forEach(reliable::remove);
            if (kept.size() < listed.size()
                    && !reliable.equals(pruningKeys)
                    && partitions.prune(listed, request.filters(), reliable).size() > kept.size()) {
                return open(reliable);
            }
            List<FileTable.Member> members = IntStream.range(0, withBytes.size())
                    .mapToObj(
                            i -> new FileTable.Member(withBytes.get(i), contents.get(i), pathValues(withBytes.get(i))))
                    .toList();
            return Mono.just(new FileTable(
                    schema(stored), members, listed, kept, source.fileOptions().fileNameColumn, request.workers()));
        });
    }

    private List<InputFile> withBytes(List<InputFile> files) {
        return files.stream()
                .filter(file -> file.size() > 0 || source.readsEmptyFiles())
                .toList();
    }

    private Map<String, @Nullable String> pathValues(InputFile file) {
        String nameColumn = source.fileOptions().fileNameColumn;
        if (nameColumn == null) {
            return partitions.of(file);
        }
        Map<String, @Nullable String> values = new HashMap<>(partitions.of(file));
        values.put(nameColumn, file.path());
        return values;
    }

    private Schema schema(Schema stored) {
        Map<String, SchemaField> fields = new LinkedHashMap<>();
        stored.fields().forEach(field -> fields.put(field.name(), field));
        for (SchemaField key : partitions.schema().fields()) {
            fields.merge(
                    key.name(),
                    key,
                    (own, unused) -> own.type().kind() == DataKind.NULL ? key : own.withNullable(true));
        }
        source.statedTypes().keySet().stream()
                .filter(column -> !fields.containsKey(column))
                .forEach(this::refuseUnreadFolder);
        String nameColumn = source.fileOptions().fileNameColumn;
        if (nameColumn != null && fields.put(nameColumn, SchemaField.of(nameColumn, DataType.STRING)) != null) {
            throw new SchemaException("Cannot add the file's name to " + source + " as '" + nameColumn
                    + "': there is such a column already. Give fileNameColumn another name");
        }
        return Schema.of(List.copyOf(fields.values()));
    }

    /** A format leaves a column to the folders of its name, without knowing whether those count as partitions. */
    private void refuseUnreadFolder(String column) {
        if (listed.stream().anyMatch(file -> file.path().contains("/" + column + "="))) {
            throw new SchemaException("Cannot find the column '" + column + "' in " + source
                    + ": only a folder has it, and that is not read as a partition. Read the path above that folder,"
                    + " without ignorePartitions, or leave the column out");
        }
    }
}
