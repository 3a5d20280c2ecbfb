package io.reactivedata.block;

import io.reactivedata.error.SchemaException;
import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The type of a column. Compare types with {@code equals} or {@link #sameShape}, and switch on {@link #kind}. */
public final class DataType implements Serializable {
    private static final long serialVersionUID = 1;

    /** The most digits of a decimal whose unscaled values are held as longs. */
    public static final int MAX_LONG_DIGITS = 18;

    /** The most digits of any decimal. */
    public static final int MAX_DIGITS = 1000;

    public static final DataType NULL = plain(DataKind.NULL);
    public static final DataType BOOLEAN = plain(DataKind.BOOLEAN);
    public static final DataType INT = plain(DataKind.INT);
    public static final DataType LONG = plain(DataKind.LONG);
    public static final DataType FLOAT = plain(DataKind.FLOAT);
    public static final DataType DOUBLE = plain(DataKind.DOUBLE);
    public static final DataType STRING = plain(DataKind.STRING);
    public static final DataType BINARY = plain(DataKind.BINARY);
    public static final DataType UUID = plain(DataKind.UUID);
    public static final DataType DATE = plain(DataKind.DATE);

    private final DataKind kind;
    private final int precision;
    private final int scale;
    private final @Nullable TickUnit unit;
    private final @Nullable Schema fields;

    private DataType(DataKind kind, int precision, int scale, @Nullable TickUnit unit, @Nullable Schema fields) {
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
        this.unit = unit;
        this.fields = fields;
    }

    private static DataType plain(DataKind kind) {
        return new DataType(kind, 0, 0, null, null);
    }

    public static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_DIGITS || scale < 0 || scale > precision) {
            throw new SchemaException("Cannot make decimal(" + precision + "," + scale
                    + "): the precision must be from 1 to " + MAX_DIGITS + ", and the scale from 0 to the precision");
        }
        return new DataType(DataKind.DECIMAL, precision, scale, null, null);
    }

    public static DataType time(TickUnit unit) {
        return new DataType(DataKind.TIME, 0, 0, unit, null);
    }

    /** Returns the type of a date and time without a zone. */
    public static DataType timestamp(TickUnit unit) {
        return new DataType(DataKind.TIMESTAMP, 0, 0, unit, null);
    }

    /** Returns the type of a timestamp in UTC. */
    public static DataType instant(TickUnit unit) {
        return new DataType(DataKind.INSTANT, 0, 0, unit, null);
    }

    public static DataType list(DataType element) {
        return list(SchemaField.of("element", element));
    }

    /** Returns a list type. The field's name does not matter: an element is always called {@code element}. */
    public static DataType list(SchemaField element) {
        return new DataType(DataKind.LIST, 0, 0, null, Schema.of(element.withName("element")));
    }

    public static DataType map(DataType key, DataType value) {
        return map(SchemaField.of("key", key).withNullable(false), SchemaField.of("value", value));
    }

    /** Returns a map type. The fields are always called {@code key} and {@code value}. */
    public static DataType map(SchemaField key, SchemaField value) {
        return new DataType(DataKind.MAP, 0, 0, null, Schema.of(key.withName("key"), value.withName("value")));
    }

    public static DataType struct(Schema fields) {
        return new DataType(DataKind.STRUCT, 0, 0, null, fields);
    }

    public DataKind kind() {
        return kind;
    }

    public Storage storage() {
        return switch (kind) {
            case NULL, BOOLEAN -> Storage.BOOLEAN;
            case INT, DATE -> Storage.INT;
            case LONG, TIME, TIMESTAMP, INSTANT -> Storage.LONG;
            case FLOAT -> Storage.FLOAT;
            case DOUBLE -> Storage.DOUBLE;
            case DECIMAL -> precision <= MAX_LONG_DIGITS ? Storage.LONG : Storage.BYTES;
            case STRING, BINARY, UUID -> Storage.BYTES;
            case LIST, MAP -> Storage.LIST;
            case STRUCT -> Storage.STRUCT;
        };
    }

    public boolean isNumeric() {
        return switch (kind) {
            case INT, LONG, FLOAT, DOUBLE, DECIMAL -> true;
            default -> false;
        };
    }

    public boolean isNested() {
        return fields != null;
    }

    /** Returns the digits of a decimal, and 0 for other types. */
    public int precision() {
        return precision;
    }

    /** Returns the digits after a decimal's point, and 0 for other types. */
    public int scale() {
        return scale;
    }

    /** Returns the resolution of a time, timestamp or instant. */
    public TickUnit unit() {
        if (unit == null) {
            throw new IllegalStateException(this + " has no unit");
        }
        return unit;
    }

    /** Returns the fields of a struct, the key and value of a map, or the element of a list. */
    public Schema fields() {
        if (fields == null) {
            throw new IllegalStateException(this + " has no fields");
        }
        return fields;
    }

    /** Returns the type of a list's elements, or of a map's entries: a struct of key and value. */
    public DataType elementType() {
        return switch (kind) {
            case LIST -> fields().type(0);
            case MAP -> struct(fields());
            default -> throw new IllegalStateException(this + " has no elements");
        };
    }

    /** Tells whether the types are equal but for the nullability and hints of nested fields. */
    public boolean sameShape(DataType other) {
        return fields == null ? equals(other) : kind == other.kind && fields.sameShape(other.fields());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType that
                && kind == that.kind
                && precision == that.precision
                && scale == that.scale
                && unit == that.unit
                && Objects.equals(fields, that.fields);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, precision, scale, unit, fields);
    }

    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        return switch (kind) {
            case DECIMAL -> name + "(" + precision + "," + scale + ")";
            case TIME, TIMESTAMP, INSTANT -> name + "(" + unit().name().toLowerCase(Locale.ROOT) + ")";
            case LIST -> name + "<" + elementType() + ">";
            case MAP -> name + "<" + fields().type(0) + ", " + fields().type(1) + ">";
            case STRUCT -> name + fields();
            default -> name;
        };
    }
}
