package io.reactivedata.internal.bind;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Matches names exactly, else ignoring case, spaces and underscores. */
final class Names {
    private Names() {}

    /** Returns the position of the one column that a name means. */
    static int find(String name, Schema schema, String wantedBy) {
        List<String> matches = matching(name, schema);
        if (matches.size() > 1) {
            throw new SchemaException("Cannot choose a column for " + wantedBy + ": '" + name + "' matches each of "
                    + matches + ". Rename or drop all but one");
        }
        try {
            return schema.positionOf(matches.isEmpty() ? name : matches.get(0));
        } catch (SchemaException e) {
            throw new SchemaException(e.getMessage() + " (needed for " + wantedBy + ")");
        }
    }

    static List<String> matching(String name, Schema schema) {
        if (schema.contains(name)) {
            return List.of(name);
        }
        String wanted = loose(name);
        return schema.names().stream()
                .filter(other -> loose(other).equals(wanted))
                .toList();
    }

    /** Gives a field, and those within it, the names that stand in the same places in the model. */
    static SchemaField respelt(SchemaField field, SchemaField model) {
        DataType type = field.type();
        if (!type.isNested()) {
            return field.withName(model.name());
        }
        List<SchemaField> inner = IntStream.range(0, type.fields().size())
                .mapToObj(i ->
                        respelt(type.fields().field(i), model.type().fields().field(i)))
                .toList();
        DataType renamed = switch (type.kind()) {
            case LIST -> DataType.list(inner.get(0));
            case MAP -> DataType.map(inner.get(0), inner.get(1));
            default -> DataType.struct(Schema.of(inner));
        };
        return new SchemaField(model.name(), renamed, field.nullable(), field.hints());
    }

    private static String loose(String name) {
        return name.replace(" ", "").replace("_", "").toLowerCase(Locale.ROOT);
    }
}
