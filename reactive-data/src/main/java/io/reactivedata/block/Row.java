package io.reactivedata.block;

import static java.util.Objects.requireNonNull;

import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.error.internal.Plural;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row, or one struct, as Java values; {@link DataKind} lists their classes. Rows are equal if their names and values
 * are. A getter of a primitive fails on null, and any getter fails on a value that it cannot return exactly.
 */
public abstract sealed class Row {
    private final Schema schema;

    private Row(Schema schema) {
        this.schema = schema;
    }

    /** Returns a row with one value for each column. They are checked against the types when the row is stored. */
    public static Row of(Schema schema, @Nullable Object... values) {
        if (values.length != schema.size()) {
            throw new IllegalArgumentException(
                    "Cannot make a row of " + schema + " from " + Plural.of(values.length, "value"));
        }
        return new Detached(schema, values.clone());
    }

    static Row copyOf(Schema schema, List<Column> columns, int row) {
        @Nullable Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = JavaValues.read(schema.type(i), columns.get(i), row);
        }
        return new Detached(schema, values);
    }

    static Row viewOf(Block block, int row) {
        return new InBlock(block, row);
    }

    public final Schema schema() {
        return schema;
    }

    public abstract @Nullable Object get(int position);

    public final @Nullable Object get(String name) {
        return get(schema.positionOf(name));
    }

    /** Returns an equal row that does not keep a block in memory. */
    public abstract Row detach();

    public final boolean isNull(String name) {
        return get(name) == null;
    }

    public final boolean getBoolean(String name) {
        return present(name, Boolean.class);
    }

    public final int getInt(String name) {
        return present(name, Number.class) instanceof Integer value ? value : (int) converted(name, DataType.INT);
    }

    public final long getLong(String name) {
        return present(name, Number.class) instanceof Long value ? value : (long) converted(name, DataType.LONG);
    }

    public final float getFloat(String name) {
        return present(name, Number.class) instanceof Float value ? value : (float) converted(name, DataType.FLOAT);
    }

    public final double getDouble(String name) {
        return present(name, Number.class) instanceof Double value ? value : (double) converted(name, DataType.DOUBLE);
    }

    public final @Nullable BigDecimal getDecimal(String name) {
        return typed(name, BigDecimal.class);
    }

    public final @Nullable String getString(String name) {
        return typed(name, String.class);
    }

    public final byte @Nullable [] getBytes(String name) {
        return typed(name, byte[].class);
    }

    public final @Nullable UUID getUuid(String name) {
        return typed(name, UUID.class);
    }

    public final @Nullable LocalDate getDate(String name) {
        return typed(name, LocalDate.class);
    }

    public final @Nullable LocalTime getTime(String name) {
        return typed(name, LocalTime.class);
    }

    public final @Nullable LocalDateTime getTimestamp(String name) {
        return typed(name, LocalDateTime.class);
    }

    public final @Nullable Instant getInstant(String name) {
        return typed(name, Instant.class);
    }

    public final @Nullable List<?> getList(String name) {
        return typed(name, List.class);
    }

    public final @Nullable Map<?, ?> getMap(String name) {
        return typed(name, Map.class);
    }

    public final @Nullable Row getStruct(String name) {
        return typed(name, Row.class);
    }

    /** Returns a value spelt for people, the same in every locale. */
    public final String getText(int position) {
        return JavaValues.text(get(position));
    }

    private <V> @Nullable V typed(String name, Class<V> wanted) {
        Object value = get(name);
        if (value != null && !wanted.isInstance(value)) {
            throw new SchemaException("Cannot get column '" + name + "' as " + wanted.getSimpleName() + ": it is "
                    + schema.field(name).type());
        }
        return wanted.cast(value);
    }

    private <V> V present(String name, Class<V> wanted) {
        V value = typed(name, wanted);
        if (value == null) {
            throw new ValueException("Cannot get column '" + name + "' as a primitive: it is null. Ask isNull first");
        }
        return value;
    }

    private Object converted(String name, DataType type) {
        try {
            return requireNonNull(Column.constant(type, get(name), 1).value(type, 0));
        } catch (ValueException e) {
            throw new ValueException(
                    "Cannot get column '" + name + "' as " + type + ": " + get(name) + " does not fit", e);
        }
    }

    private List<@Nullable Object> comparableValues() {
        List<@Nullable Object> values = new ArrayList<>(schema.size());
        for (int i = 0; i < schema.size(); i++) {
            values.add(JavaValues.comparable(get(i)));
        }
        return values;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Row that
                && schema.names().equals(that.schema.names())
                && comparableValues().equals(that.comparableValues());
    }

    @Override
    public final int hashCode() {
        return comparableValues().hashCode();
    }

    @Override
    public final String toString() {
        return IntStream.range(0, schema.size())
                .mapToObj(i -> schema.names().get(i) + "=" + getText(i))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static final class Detached extends Row {
        private final @Nullable Object[] values;

        Detached(Schema schema, @Nullable Object[] values) {
            super(schema);
            this.values = values;
        }

        @Override
        public @Nullable Object get(int position) {
            return values[position];
        }

        @Override
        public Row detach() {
            return this;
        }
    }

    private static final class InBlock extends Row {
        private final Block block;
        private final int row;

        InBlock(Block block, int row) {
            super(block.schema());
            this.block = block;
            this.row = row;
        }

        @Override
        public @Nullable Object get(int position) {
            return JavaValues.read(schema().type(position), block.column(position), row);
        }

        @Override
        public Row detach() {
            return copyOf(schema(), block.columns(), row);
        }
    }
}
