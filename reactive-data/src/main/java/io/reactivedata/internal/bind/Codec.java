package io.reactivedata.internal.bind;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.SchemaField;
import io.reactivedata.internal.bind.Binding.Match;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes the values of one Java type at one place in a record. */
abstract class Codec {
    private final Site site;
    private final DataType type;

    Codec(Site site, DataType type) {
        this.site = site;
        this.type = type;
    }

    final Site site() {
        return site;
    }

    /** Returns the type that values are written as. */
    final DataType type() {
        return type;
    }

    final boolean isPrimitive() {
        return site.javaType() instanceof Class<?> javaType && javaType.isPrimitive();
    }

    final SchemaField field(String name) {
        return SchemaField.of(name, type).withNullable(!isPrimitive());
    }

    final Match match(SchemaField input, String name) {
        SchemaField converted = fieldFrom(input);
        return new Match(input.name(), Names.respelt(converted, field(name)), converted.type());
    }

    /** Returns what a field must be converted to before {@link #open} can read it. All names stay the input's. */
    final SchemaField fieldFrom(SchemaField input) {
        DataType readable = input.type().kind() == DataKind.NULL ? type : typeFrom(input);
        boolean unchanged = readable.isNested() || readable.equals(input.type());
        return new SchemaField(input.name(), readable, input.nullable(), unchanged ? input.hints() : Map.of());
    }

    ValueReader open(DataType columnType, Column column) {
        ValueReader present = openPresent(columnType, column);
        return column.validity().mayHaveNulls() ? row -> column.isNull(row) ? null : present.get(row) : present;
    }

    /** Returns the class of what {@link #open} returns. If it is final, a record's reader inlines its code. */
    Class<? extends ValueReader> readerClass() {
        return ValueReader.class;
    }

    /** Appends a value. After a failure the caller truncates the builder. */
    final void write(ColumnBuilder builder, @Nullable Object value) {
        if (value == null) {
            builder.appendNull();
        } else {
            writePresent(builder, value);
        }
    }

    /** Returns the readable type that is closest to the input's, or refuses the input. */
    abstract DataType typeFrom(SchemaField input);

    /** Opens a column for reading those rows that are not null. */
    abstract ValueReader openPresent(DataType columnType, Column column);

    abstract void writePresent(ColumnBuilder builder, Object value);
}
