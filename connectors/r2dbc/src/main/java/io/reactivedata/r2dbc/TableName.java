package io.reactivedata.r2dbc;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The name of a table, in the connection's own schema unless it has one. */
record TableName(@Nullable String schema, String name) implements Serializable {
    TableName {
        if (name.isEmpty() || "".equals(schema)) {
            throw new IllegalArgumentException("Cannot use an empty name for a table or schema");
        }
    }

    TableName in(String otherSchema) {
        return new TableName(requireNonNull(otherSchema, "schema"), name);
    }

    TableName sibling(String otherName) {
        return new TableName(schema, otherName);
    }

    @Override
    public String toString() {
        return schema == null ? name : schema + "." + name;
    }
}
