package io.reactivedata.json;

import io.reactivedata.block.DataType;
import io.reactivedata.block.SchemaField;
import io.reactivedata.text.internal.Misfits;

/**
 * A place in the rows, and the words for what goes wrong there.
 *
 * @param path such as {@code spec.sizes[]}
 */
record Place(String column, String path, SchemaField field, Origin origin) {
    static Place of(JsonColumn column) {
        return new Place(column.field().name(), column.field().name(), column.field(), column.origin());
    }

    DataType type() {
        return field.type();
    }

    Place child(String step, SchemaField child) {
        return new Place(column, path + step, child, origin);
    }

    BadJson misfit(String value) {
        if (path.equals(column)) {
            return new BadJson(Misfits.describe(column, value, type(), origin == Origin.SAMPLE));
        }
        return new BadJson("column '" + column + "' has the value " + Misfits.quote(value) + " at " + path
                + ", which is not of the type " + type()
                + (origin == Origin.SAMPLE ? " that a sample suggested" + remedy() : ". Change that type to read it"));
    }

    BadJson newKey(String key) {
        return new BadJson("column '" + column + "' has the key " + Misfits.quote(key) + " in " + path
                + ", which no sample had" + remedy());
    }

    BadJson missing() {
        return new BadJson("column '" + column + "' has no value" + (path.equals(column) ? "" : " at " + path)
                + ", but is not nullable");
    }

    private String remedy() {
        return ". Set inferFromAllRows(), or columnType(\"" + column + "\", ...)";
    }
}
