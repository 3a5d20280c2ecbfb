package io.reactivedata.internal.bind;

import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructBuilder;
import io.reactivedata.error.ValueException;
import java.util.List;

/** The binding of untyped rows. */
record RowBinding(Schema schema) implements Binding<Row> {
    @Override
    public List<Match> match(Schema input) {
        return schema.fields().stream()
                .map(field -> {
                    SchemaField column = input.field(Names.find(field.name(), input, "a row"));
                    return new Match(column.name(), field.withNullable(field.nullable() || column.nullable()));
                })
                .toList();
    }

    @Override
    public RowReader<Row> reader(Schema input) {
        return block -> block::row;
    }

    @Override
    public RowWriter<Row> writer(int expectedRows) {
        return new BlockWriter<>(schema, expectedRows, (struct, row) -> write(struct, (Row) row));
    }

    private void write(StructBuilder struct, Row row) {
        List<String> names = row.schema().names();
        boolean inOrder = names.equals(schema.names());
        if (!inOrder && (names.size() != schema.size() || !names.stream().allMatch(schema::contains))) {
            throw new ValueException("Cannot store a row with the columns " + names + ": the declared schema has "
                    + schema.names() + ". Make the two agree");
        }
        for (int i = 0; i < schema.size(); i++) {
            SchemaField field = schema.field(i);
            Object value = inOrder ? row.get(i) : row.get(field.name());
            if (value == null && !field.nullable()) {
                throw new ValueException("Cannot store null in column '" + field.name() + "': it is not nullable");
            }
            try {
                struct.field(i).appendValue(value);
            } catch (ValueException e) {
                throw new ValueException(e.getMessage() + ", in column '" + field.name() + "'", e);
            }
        }
    }
}
