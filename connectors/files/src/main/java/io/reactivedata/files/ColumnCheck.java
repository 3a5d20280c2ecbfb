package io.reactivedata.files;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.error.DataException;
import io.reactivedata.error.WriteException;
import io.reactivedata.expr.Widening;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps a write from changing a folder's columns by accident. */
final class ColumnCheck {
    private final FileSink<?> sink;
    private final FileSinkOptions options;
    private final Schema written;
    private final Set<InputFile> checked = new HashSet<>();

    ColumnCheck(FileSink<?> sink, Schema written) {
        this.sink = sink;
        this.options = sink.fileOptions();
        this.written = written;
    }

    /** Compares the rows with the first and the last of the files that stay. Each append did so too, so those stand for all. */
    void checkBeside(Collection<InputFile> staying) {
        List<InputFile> files = staying.stream().filter(file -> file.size() > 0).toList();
        if (!files.isEmpty()) {
            Stream.of(files.get(0), files.get(files.size() - 1))
                    .filter(checked::add)
                    .forEach(this::checkBeside);
        }
    }

    private void checkBeside(InputFile file) {
        Schema theirs = without(storedSchema(file), options.partitionBy);
        Schema ours = without(written, options.partitionBy);
        if (theirs.size() == 0) {
            return;
        }
        if (!sink.storesNames()) {
            if (theirs.size() != ours.size()) {
                throw refusal("the rows have " + ours.size() + (ours.size() == 1 ? " column" : " columns") + ", but "
                        + file + " has " + theirs.size() + " and no names to match them by");
            }
            return;
        }
        List<String> added = missing(ours, theirs, sink.storesTypes());
        if (!added.isEmpty() && !options.allowAddingColumns) {
            throw refusal(file + " lacks the columns " + added + ". Drop them, or set allowAddingColumns()");
        }
        List<String> dropped = missing(theirs, ours, sink.storesTypes());
        if (!dropped.isEmpty() && !options.allowDroppingColumns) {
            throw refusal("the rows lack the columns " + dropped + " of " + file
                    + ". Add them, or set allowDroppingColumns()");
        }
        for (SchemaField field : ours.fields()) {
            if (sink.storesTypes() && theirs.contains(field.name())) {
                DataType type = theirs.field(field.name()).type();
                if (Widening.common(type, field.type()).isEmpty()) {
                    throw refusal("the column '" + field.name() + "' is " + field.type() + ", but " + type + " in "
                            + file + ". Cast it, or overwrite the folder");
                }
            }
        }
    }

    /** Checks a write that replaces files which it reads. The partitions that the sink's path is in stay as they are. */
    void checkReplacing(FileTable input, String folder) {
        Schema read =
                without(input.dataColumns(), PartitionText.parseFolders(folder).keySet());
        List<String> dropped = missing(read, written, true);
        if (!dropped.isEmpty() && !options.allowDroppingColumns) {
            throw refusal("it replaces its own input, whose columns " + dropped
                    + " would be lost for good. Keep them, or set allowDroppingColumns()");
        }
    }

    private Schema storedSchema(InputFile file) {
        try {
            FileSource<?> source = sink.source(file.path()).ignorePartitions();
            if (options.connection != null) {
                source = source.connection(options.connection.name(), options.connection.value());
            }
            return Io.get(source.open(OpenRequest.PLAIN)).schema();
        } catch (IOException | DataException e) {
            throw new WriteException(
                    "Cannot write " + options + ": the columns of " + file + " cannot be checked. " + Io.reason(e), e);
        }
    }

    /** Returns the columns, and perhaps the fields at any depth, that one schema has and another has not. */
    private static List<String> missing(Schema having, Schema other, boolean nested) {
        List<String> names = new ArrayList<>();
        for (SchemaField field : having.fields()) {
            if (!other.contains(field.name())) {
                names.add(field.name());
                continue;
            }
            DataType counterpart = other.field(field.name()).type();
            if (nested
                    && field.type().isNested()
                    && counterpart.kind() == field.type().kind()) {
                missing(field.type().fields(), counterpart.fields(), true)
                        .forEach(name -> names.add(field.name() + "." + name));
            }
        }
        return names;
    }

    static Schema without(Schema schema, Collection<String> names) {
        return Schema.of(schema.fields().stream()
                .filter(field -> !names.contains(field.name()))
                .toList());
    }

    private WriteException refusal(String reason) {
        return new WriteException("Cannot write " + options + ": " + reason);
    }
}
