package io.reactivedata.csv;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.internal.NearestNames;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.error.SchemaException;
import io.reactivedata.files.InspectedFile;
import io.reactivedata.text.internal.Inspection;
import io.reactivedata.text.internal.Probe;
import io.reactivedata.text.internal.TextBuffer;
import io.reactivedata.text.internal.TextExtent;
import io.reactivedata.text.internal.TextOptions;
import io.reactivedata.text.internal.value.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the layout of each file of one run, and one schema for them all. */
final class CsvInspection implements Inspection<CsvInspection.Seen> {
    /** What is kept of one file. */
    record Seen(String name, Layout layout, TextExtent extent) {}

    private final TextOptions text;
    private final ReadOptions options;
    private final OpenRequest request;
    private final Map<String, ColumnEvidence> evidence = new ConcurrentHashMap<>();

    /** Thousands of files mostly have one header, which is then held once. */
    private final Map<List<String>, List<String>> headers = new ConcurrentHashMap<>();

    /** And so is how its columns are read. */
    private final Map<Alike, CsvScan> scans = new ConcurrentHashMap<>();

    private record Alike(Dialect dialect, List<String> header, Schema columns, boolean origins) {}

    CsvInspection(TextOptions text, ReadOptions options, OpenRequest request) {
        this.text = text;
        this.options = options;
        this.request = request;
    }

    @Override
    public Seen look(Probe probe) throws IOException {
        Layout found = Sniffer.layoutOf(probe, text, options);
        Layout layout =
                new Layout(found.dialect(), headers.computeIfAbsent(found.names(), names -> names), found.start());
        Map<Integer, ColumnEvidence> open = new HashMap<>();
        for (int i = 0; i < layout.names().size(); i++) {
            if (text.schema() == null && statedType(layout.names().get(i)) == null) {
                open.put(i, new ColumnEvidence(formatOf(layout)));
            }
        }
        Probe.SampleReader reader = sample -> collect(sample, layout, open);
        TextExtent extent = open.isEmpty()
                ? probe.glance(layout.start(), layout.dialect(), reader)
                : probe.sample(layout.start(), layout.dialect(), reader);
        ColumnEvidence.endFile(open.values(), layout.names().size());
        open.forEach((field, column) -> {
            evidence.computeIfAbsent(layout.names().get(field), name -> new ColumnEvidence(ValueFormat.PLAIN))
                    .addAll(column);
        });
        return new Seen(probe.name(), layout, extent);
    }

    private long collect(TextBuffer sample, Layout layout, Map<Integer, ColumnEvidence> open) throws IOException {
        RowBatch batch = new RowBatch(
                sample, layout.dialect(), Math.max(1, layout.names().size()));
        Field field = new Field(layout.dialect());
        long rows = 0;
        while (batch.next(Integer.MAX_VALUE)) {
            rows += batch.rows();
            open.forEach((index, column) -> column.add(batch.column(index), field, options.nullWords));
        }
        return rows;
    }

    private ValueFormat formatOf(Layout layout) {
        return options.valueFormat(text, layout.dialect());
    }

    /** Returns the type that an option or the record that is read gives a column. */
    private @Nullable DataType statedType(String column) {
        DataType type = text.columnTypes().get(column);
        return type != null ? type : request.expectedType().apply(column).orElse(null);
    }

    @Override
    public List<InspectedFile> conclude(List<Seen> files) {
        Set<String> names = new LinkedHashSet<>();
        files.forEach(file -> names.addAll(file.layout().names()));
        Schema given = text.schema();
        Schema schema = given == null ? inferred(names) : present(given, names, files);
        if (!names.isEmpty()) {
            text.columnTypes().keySet().stream()
                    .filter(name -> !isInFolder(name, files))
                    .forEach(schema::positionOf);
        }
        for (SchemaField field : schema.fields()) {
            if (field.type().isNested()) {
                throw new SchemaException("Cannot read column '" + field.name() + "' as " + field.type()
                        + ": CSV has no nested types. Read it as a string");
            }
        }
        return files.stream()
                .<InspectedFile>map(file -> new CsvFile(file, schema))
                .toList();
    }

    private Schema inferred(Set<String> names) {
        List<SchemaField> fields = new ArrayList<>();
        for (String name : names) {
            ColumnEvidence guess = evidence.get(name);
            fields.add(SchemaField.of(name, guess == null ? requireNonNull(statedType(name)) : guess.type()));
        }
        return Schema.of(fields);
    }

    /** Returns the columns of a given schema, but for those that come from key=value folders. */
    private Schema present(Schema given, Set<String> names, List<Seen> files) {
        List<SchemaField> fields = new ArrayList<>();
        for (SchemaField field : given.fields()) {
            String name = field.name();
            if (names.isEmpty() || names.contains(name)) {
                DataType type = text.columnTypes().getOrDefault(name, field.type());
                fields.add(new SchemaField(name, type, field.nullable(), field.hints()));
            } else if (!isInFolder(name, files)) {
                throw missing(name, names, files.get(0));
            }
        }
        return Schema.of(fields);
    }

    private static boolean isInFolder(String column, List<Seen> files) {
        return files.stream().anyMatch(file -> file.name().contains("/" + column + "="));
    }

    private static SchemaException missing(String column, Set<String> names, Seen file) {
        return new SchemaException("Cannot find the schema's column '" + column + "' in the header of " + file.name()
                + " or any other file. " + NearestNames.suggest(column, List.copyOf(names))
                + " (to match columns by position, set header(false) or columnNames)");
    }

    private final class CsvFile implements InspectedFile {
        private final Seen file;
        private final Schema schema;

        CsvFile(Seen file, Schema schema) {
            this.file = file;
            this.schema = schema;
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public List<ReadTask> tasks(ScanRequest scan) {
            Layout layout = file.layout();
            if (layout.names().isEmpty()) {
                return List.of();
            }
            CsvScan shared = scans.computeIfAbsent(
                    new Alike(layout.dialect(), layout.names(), scan.columns(), scan.origins()),
                    first -> scanOf(layout, scan));
            return file.extent().pieces(scan.parallelism()).stream()
                    .<ReadTask>map(piece -> new CsvTask(piece, shared))
                    .toList();
        }

        private CsvScan scanOf(Layout layout, ScanRequest scan) {
            Map<String, Integer> fields = new HashMap<>();
            layout.names().forEach(name -> fields.put(name, fields.size()));
            List<CsvScan.Wanted> columns = scan.columns().fields().stream()
                    .map(column -> new CsvScan.Wanted(column, fields.getOrDefault(column.name(), -1), format(column)))
                    .toList();
            return new CsvScan(
                    layout.dialect(), fields.size(), options.nullWords, scan.columns(), columns, scan.origins());
        }

        private ValueFormat format(SchemaField column) {
            ColumnEvidence guess = evidence.get(column.name());
            return guess == null ? formatOf(file.layout()) : guess.narrow(formatOf(file.layout()));
        }
    }
}
