package io.reactivedata.block;

import io.reactivedata.error.internal.Plural;
import java.util.List;

/** Structs, as one column for each field. What a field holds where the struct is null is arbitrary. */
public final class StructColumn extends Column {
    private final List<Column> fields;

    public StructColumn(List<Column> fields, int size, Validity validity) {
        super(Storage.STRUCT, size, validity);
        this.fields = List.copyOf(fields);
        for (Column field : fields) {
            if (field.size() != size) {
                throw new IllegalArgumentException(
                        "Cannot put a field of " + Plural.of(field.size(), "row") + " in " + Plural.of(size, "struct"));
            }
        }
    }

    public List<Column> fields() {
        return fields;
    }

    @Override
    public StructColumn take(int[] rows, int count) {
        List<Column> taken =
                fields.stream().map(field -> field.take(rows, count)).toList();
        return new StructColumn(taken, count, validity().take(rows, count));
    }

    @Override
    long valueBytes() {
        return fields.stream().mapToLong(Column::bytes).sum();
    }

    @Override
    Column view(int first, int count, Validity validity) {
        return new StructColumn(
                fields.stream().map(field -> field.slice(first, count)).toList(), count, validity);
    }
}
