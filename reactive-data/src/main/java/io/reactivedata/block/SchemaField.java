package io.reactivedata.block;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Map;

/**
 * A named column of a schema or struct.
 *
 * @param nullable false if the column is known to hold no nulls
 * @param hints how a format stored the column where the type alone does not say, such as Parquet's unsigned 8 bits
 *     behind an {@code int}. A hint lasts as long as the values are unchanged, so that a sink can store them alike.
 */
public record SchemaField(String name, DataType type, boolean nullable, Map<String, String> hints)
        implements Serializable {

    public SchemaField {
        requireNonNull(name, "name");
        requireNonNull(type, "type");
        hints = Map.copyOf(hints);
    }

    /** Returns a nullable field without hints. */
    public static SchemaField of(String name, DataType type) {
        return new SchemaField(name, type, true, Map.of());
    }

    public SchemaField withName(String newName) {
        return new SchemaField(newName, type, nullable, hints);
    }

    public SchemaField withNullable(boolean mayBeNull) {
        return new SchemaField(name, type, mayBeNull, hints);
    }

    @Override
    public String toString() {
        return name + ": " + type;
    }
}
