package io.reactivedata.json;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.internal.NearestNames;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.internal.Quotes;
import io.reactivedata.files.InspectedFile;
import io.reactivedata.text.internal.Inspection;
import io.reactivedata.text.internal.Piece;
import io.reactivedata.text.internal.Probe;
import io.reactivedata.text.internal.TextOptions;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.core.json.JsonFactory;

/** Finds the layout of each file of one run, and one schema for them all. */
final class JsonInspection implements Inspection<JsonInspection.Seen> {
    /**
     * What is kept of one file.
     *
     * @param keys the type of its rows alone, for the order of their keys
     */
    record Seen(String name, Sampler.Sampled sampled, DataType keys) {}

    private final TextOptions text;
    private final ReadOptions options;
    private final OpenRequest request;
    private final JsonFactory factory;
    /** The shapes of all files, merged in whatever order they were looked at. */
    private final Shape merged;
    /** Thousands of files mostly have one type, which is then held once. */
    private final Map<DataType, DataType> types = new HashMap<>();

    /** The columns of a given schema that some sampled row has a key for. */
    private final Set<String> statedKeys = ConcurrentHashMap.newKeySet();

    JsonInspection(TextOptions text, ReadOptions options, OpenRequest request) {
        this.text = text;
        this.options = options;
        this.request = request;
        factory = Tokens.factory(options.maxDepth());
        merged = Shape.ofRows(text, options);
    }

    @Override
    public Seen look(Probe probe) throws IOException {
        Sampler sampler = new Sampler(probe, text, options, factory, request.rejectsBadRows());
        Sampler.Sampled sampled = sampler.sample();
        statedKeys.addAll(sampler.statedKeys());
        return new Seen(
                probe.name(), sampled, merge(sampler.shape(), sampler.shape().type(), probe.name()));
    }

    private synchronized DataType merge(Shape shape, DataType type, String file) {
        merged.addAll(shape);
        if (merged.isTooWide()) {
            throw new ReadException("Cannot read " + file + " with the other files: " + merged.tooWideReason());
        }
        return types.computeIfAbsent(type, first -> first);
    }

    @Override
    public synchronized List<InspectedFile> conclude(List<Seen> files) {
        Schema given = text.schema();
        Map<String, JsonColumn> columns = given == null ? inferred(files) : stated(given, files);
        text.columnTypes().keySet().forEach(name -> refuseSlip(name, columns.keySet()));
        text.columnTypes()
                .forEach((name, type) -> columns.put(name, new JsonColumn(SchemaField.of(name, type), Origin.OPTION)));
        List<JsonColumn> all = List.copyOf(columns.values());
        Schema schema = Schema.of(all.stream().map(JsonColumn::field).toList());
        // Like a schema, a record says which columns are wanted.
        boolean ignoresNewKeys = given != null
                || schema.names().stream()
                        .anyMatch(name -> request.expectedType().apply(name).isPresent());
        return files.stream()
                .<InspectedFile>map(file -> new JsonFile(file.sampled(), schema, all, ignoresNewKeys, text, options))
                .toList();
    }

    /** A key may be too rare for a sample, but one that is nearly another's would more likely be a column of nulls. */
    private void refuseSlip(String name, Set<String> found) {
        if (found.contains(name) || request.expectedType().apply(name).isPresent()) {
            return;
        }
        List<String> untyped = found.stream()
                .filter(key -> !text.columnTypes().containsKey(key))
                .toList();
        NearestNames.slipOf(name, untyped).ifPresent(near -> {
            throw new SchemaException("Cannot find the key '" + name + "' of a columnType. Did you mean "
                    + Quotes.of(near) + "? If there are both, give that a columnType too");
        });
    }

    /** Settles the columns of all batches by a sample of them. */
    JsonBatches batches(Probe sample) throws IOException {
        JsonFile file = (JsonFile) conclude(List.of(look(sample))).get(0);
        return new JsonBatches(file.schema(), file.scanOf(ScanRequest.of(file.schema())));
    }

    private Map<String, JsonColumn> inferred(List<Seen> files) {
        Shape ordered = Shape.ofRows(text, options);
        files.stream().map(Seen::keys).distinct().forEach(ordered::addKeys);
        ordered.addAll(merged);
        Map<String, JsonColumn> columns = new LinkedHashMap<>();
        ordered.fields().forEach((name, shape) -> {
            DataType expected = request.expectedType().apply(name).orElse(null);
            columns.put(
                    name,
                    new JsonColumn(
                            SchemaField.of(name, shape.type(expected)),
                            expected == null ? Origin.SAMPLE : Origin.RECORD));
        });
        return columns;
    }

    /** Returns the columns of a given schema, but for those that only key=value folders have. */
    private Map<String, JsonColumn> stated(Schema given, List<Seen> files) {
        Map<String, JsonColumn> columns = new LinkedHashMap<>();
        for (SchemaField field : given.fields()) {
            if (statedKeys.contains(field.name())
                    || !files.stream().allMatch(file -> file.name().contains("/" + field.name() + "="))) {
                columns.put(field.name(), new JsonColumn(field, Origin.OPTION));
            }
        }
        return columns;
    }

    private record JsonFile(
            Sampler.Sampled sampled,
            Schema schema,
            List<JsonColumn> columns,
            boolean ignoresNewKeys,
            TextOptions text,
            ReadOptions options)
            implements InspectedFile {
        JsonScan scanOf(ScanRequest request) {
            return new JsonScan(
                    sampled.layout(),
                    columns,
                    request.columns(),
                    ignoresNewKeys,
                    request.origins(),
                    text,
                    options.maxDepth());
        }

        @Override
        public List<ReadTask> tasks(ScanRequest request) {
            JsonScan scan = scanOf(request);
            List<Piece> pieces = sampled.extent().pieces(request.parallelism());
            if (sampled.layout() == JsonLayout.MULTILINE && pieces.size() > 1) {
                return MultilineTask.of(pieces, scan);
            }
            return pieces.stream()
                    .<ReadTask>map(piece -> new JsonTask(piece, scan))
                    .toList();
        }
    }
}
