package io.reactivedata.r2dbc;

import io.reactivedata.block.DataType;
import io.reactivedata.block.SchemaField;
import java.io.Serializable;
import java.util.Map;

/**
 * A column as the database declares it.
 *
 * @param sqlType the database's name for its type
 * @param fractionDigits the digits that a time or timestamp keeps of a second
 */
record SqlColumn(SchemaField field, String sqlType, Match match, int fractionDigits) implements Serializable {
    /** How the database's type relates to the field's. */
    enum Match {
        /** Both hold the same values. */
        SAME,
        /** The database's is a number of any scale. */
        ANY_NUMBER,
        /** The database's has no counterpart, and travels as its text. */
        AS_TEXT
    }

    String name() {
        return field.name();
    }

    DataType type() {
        return field.type();
    }

    SqlColumn withType(DataType type) {
        return new SqlColumn(new SchemaField(name(), type, field.nullable(), Map.of()), sqlType, match, fractionDigits);
    }
}
