package io.reactivedata.files;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.error.DataException;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.BoundExpr;
import io.reactivedata.expr.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} folders above the files of a listing, as typed columns. */
final class Partitions {
    private final Map<String, Map<String, @Nullable String>> byFolder = new HashMap<>();
    private final Schema schema;

    Partitions(Listing listing, FileSource<?> source, OpenRequest request) {
        FileSourceOptions options = source.fileOptions();
        Map<String, Set<String>> texts = new LinkedHashMap<>();
        for (InputFile file : listing.files()) {
            String folder = StorePaths.parent(file.path());
            if (options.partitions && StorePaths.isBelow(listing.root(), folder) && !byFolder.containsKey(folder)) {
                Map<String, @Nullable String> values =
                        PartitionText.parseFolders(StorePaths.relative(listing.root(), folder));
                byFolder.put(folder, values);
                values.forEach((key, text) -> {
                    Set<String> seen = texts.computeIfAbsent(key, unused -> new HashSet<>());
                    if (text != null) {
                        seen.add(text);
                    }
                });
            }
        }
        for (String key : options.partitionTypes.keySet()) {
            if (!texts.containsKey(key)) {
                throw new SchemaException("Cannot set the type of the partition '" + key + "' of " + options
                        + ": its partitions are " + texts.keySet());
            }
        }
        Map<String, DataType> stated = source.statedTypes();
        List<SchemaField> fields = new ArrayList<>();
        texts.forEach((key, seen) -> fields.add(SchemaField.of(
                key,
                Optional.ofNullable(options.partitionTypes.get(key))
                        .or(() -> Optional.ofNullable(stated.get(key)).filter(PartitionText::supports))
                        .or(() -> request.expectedType().apply(key).filter(PartitionText::supports))
                        .orElseGet(() -> PartitionText.infer(seen)))));
        this.schema = Schema.of(fields);
    }

    Schema schema() {
        return schema;
    }

    /** Returns the keys and values in a file's path. */
    Map<String, @Nullable String> of(InputFile file) {
        return byFolder.getOrDefault(StorePaths.parent(file.path()), Map.of());
    }

    /** Returns a column of the one value that a file's path has for a key. */
    static Column value(InputFile file, SchemaField key, @Nullable String text) {
        return PartitionText.parse(text, key.type())
                .orElseThrow(() -> new ReadException("Cannot read " + file + ": the value '" + text
                        + "' of its partition '" + key.name() + "' is not of type " + key.type()
                        + ". Set partitionType, or ignorePartitions"));
    }

    /** Returns the files that may have rows that meet the filters, judging by the given keys alone. */
    List<InputFile> prune(List<InputFile> files, List<Expr> filters, Set<String> keys) {
        List<InputFile> kept = files;
        for (Expr filter :
                filters.stream().flatMap(all -> all.conjuncts().stream()).toList()) {
            if (!filter.columns().isEmpty() && keys.containsAll(filter.columns())) {
                kept = prune(kept, filter);
            }
        }
        return kept;
    }

    private List<InputFile> prune(List<InputFile> files, Expr filter) {
        Schema keys = schema.select(List.copyOf(filter.columns()));
        BoundExpr condition;
        try {
            condition = filter.bind(keys);
        } catch (SchemaException leftToThePlan) {
            return files;
        }
        Map<String, Boolean> verdicts = new HashMap<>();
        return files.stream()
                .filter(file -> verdicts.computeIfAbsent(
                        StorePaths.parent(file.path()), folder -> mightMatch(file, keys, condition)))
                .toList();
    }

    private boolean mightMatch(InputFile file, Schema keys, BoundExpr condition) {
        try {
            List<Column> values = keys.fields().stream()
                    .map(key -> value(file, key, of(file).get(key.name())))
                    .toList();
            return condition.matchingRows(Block.of(keys, 1, values)).length > 0;
        } catch (DataException leftToTheRun) {
            return true;
        }
    }
}
