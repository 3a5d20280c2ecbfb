package io.reactivedata.expr;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the type in which values of two types meet. */
public final class Widening {
    private Widening() {}

    /**
     * Returns the narrowest type for the values of both, if there is one. Structs are united by name.
     *
     * <p>{@link Conversions#convert Converting} to it never loses anything, but refuses the rare value that it cannot
     * hold: a long or decimal that is no double, or a timestamp beyond the range of a finer unit.
     */
    public static Optional<DataType> common(DataType a, DataType b) {
        if (a.equals(b) || b.kind() == DataKind.NULL) {
            return Optional.of(a);
        } else if (a.kind() == DataKind.NULL) {
            return Optional.of(b);
        } else if (a.isNumeric() && b.isNumeric()) {
            return commonNumber(a, b);
        } else if (a.kind() != b.kind()) {
            boolean dayAndTimestamp =
                    EnumSet.of(a.kind(), b.kind()).equals(EnumSet.of(DataKind.DATE, DataKind.TIMESTAMP));
            return dayAndTimestamp ? Optional.of(a.kind() == DataKind.DATE ? b : a) : Optional.empty();
        } else if (a.isNested()) {
            return commonNested(a, b);
        }
        return Optional.of(a.unit().compareTo(b.unit()) > 0 ? a : b);
    }

    private static Optional<DataType> commonNumber(DataType a, DataType b) {
        if (Types.isFloating(a) || Types.isFloating(b)) {
            return Optional.of(DataType.DOUBLE);
        }
        if (Types.isInteger(a) && Types.isInteger(b)) {
            return Optional.of(DataType.LONG);
        }
        int scale = Math.max(a.scale(), b.scale());
        int precision = Math.max(Types.wholeDigits(a), Types.wholeDigits(b)) + scale;
        return precision > DataType.MAX_DIGITS ? Optional.empty() : Optional.of(DataType.decimal(precision, scale));
    }

    private static Optional<DataType> commonNested(DataType a, DataType b) {
        Schema fields;
        try {
            fields = unite(a.fields(), b.fields());
        } catch (SchemaException e) {
            return Optional.empty();
        }
        return Optional.of(
                switch (a.kind()) {
                    case LIST -> DataType.list(fields.field(0));
                    case MAP -> DataType.map(fields.field(0), fields.field(1));
                    default -> DataType.struct(fields);
                });
    }

    /**
     * Unites two schemas by name: the columns of the first, then those that only the second has. A column that one of
     * them lacks is nullable.
     *
     * @throws SchemaException if a column has types with no {@link #common} type
     */
    public static Schema unite(Schema a, Schema b) {
        List<SchemaField> fields = new ArrayList<>();
        for (SchemaField field : a.fields()) {
            fields.add(b.contains(field.name()) ? unite(field, b.field(field.name())) : field.withNullable(true));
        }
        for (SchemaField field : b.fields()) {
            if (!a.contains(field.name())) {
                fields.add(field.withNullable(true));
            }
        }
        return Schema.of(fields);
    }

    private static SchemaField unite(SchemaField a, SchemaField b) {
        DataType type = common(a.type(), b.type())
                .orElseThrow(() -> new SchemaException("Cannot unite " + a.type() + " and " + b.type() + " in column '"
                        + a.name() + "': cast one, or declare the column's type"));
        boolean storedAlike = a.type().equals(b.type()) && a.hints().equals(b.hints());
        return new SchemaField(a.name(), type, a.nullable() || b.nullable(), storedAlike ? a.hints() : Map.of());
    }
}
