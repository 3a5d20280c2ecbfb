package io.reactivedata.internal.bind;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.internal.LooseNames;
import io.reactivedata.error.SchemaException;
import java.util.List;
import java.util.stream.IntStream;

/** Pairs the names of a record with those of columns, which match {@linkplain LooseNames loosely}. */
final class Names {
    private Names() {}

    /** Returns the position of the one column that a name means. */
    static int find(String name, Schema schema, String wantedBy) {
        List<String> matches = LooseNames.matching(name, schema);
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
}
