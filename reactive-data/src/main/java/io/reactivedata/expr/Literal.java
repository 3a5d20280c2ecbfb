package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.TickUnit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A constant.
 *
 * @param value null, or what {@link io.reactivedata.block.Row#get} returns for the type, which is then not nested
 */
public record Literal(DataType type, @Nullable Object value) implements Expr {
    public Literal {
        if (value != null && type.isNested()) {
            throw new IllegalArgumentException("Cannot make a constant of type " + type + " that is not null");
        }
        // The round trip checks the value, copies an array, and gives equal constants equal values.
        value = Column.constant(type, value, 1).value(type, 0);
    }

    static Literal of(@Nullable Object value) {
        Object plain = value == null ? null : plain(value);
        return new Literal(plain == null ? DataType.NULL : typeOf(plain), plain);
    }

    static Expr orExpr(Object operand) {
        requireNonNull(operand, "Cannot use null as an operand: test with isNull(), or pass nullOf(type)");
        return operand instanceof Expr expr ? expr : of(operand);
    }

    private static Object plain(Object value) {
        if (value instanceof Byte || value instanceof Short) {
            return ((Number) value).intValue();
        } else if (value instanceof BigInteger whole) {
            return new BigDecimal(whole);
        } else if (value instanceof CharSequence || value instanceof Character) {
            return value.toString();
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        return value instanceof ZonedDateTime time ? time.toInstant() : value;
    }

    private static DataType typeOf(Object value) {
        if (value instanceof Boolean) {
            return DataType.BOOLEAN;
        } else if (value instanceof Integer) {
            return DataType.INT;
        } else if (value instanceof Long) {
            return DataType.LONG;
        } else if (value instanceof Float) {
            return DataType.FLOAT;
        } else if (value instanceof Double) {
            return DataType.DOUBLE;
        } else if (value instanceof BigDecimal decimal) {
            int scale = Math.max(0, decimal.scale());
            return DataType.decimal(Math.max(0, decimal.precision() - decimal.scale()) + scale, scale);
        } else if (value instanceof String) {
            return DataType.STRING;
        } else if (value instanceof byte[]) {
            return DataType.BINARY;
        } else if (value instanceof UUID) {
            return DataType.UUID;
        } else if (value instanceof LocalDate) {
            return DataType.DATE;
        } else if (value instanceof LocalTime time) {
            return DataType.time(unitFor(time));
        } else if (value instanceof LocalDateTime time) {
            return DataType.timestamp(unitFor(time));
        } else if (value instanceof Instant time) {
            return DataType.instant(unitFor(time));
        }
        throw new IllegalArgumentException("Cannot use a " + value.getClass().getName()
                + " as a constant: pass a boolean, number, string, enum, byte[], UUID, date or time");
    }

    private static TickUnit unitFor(TemporalAccessor time) {
        return time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 ? TickUnit.MICROS : TickUnit.NANOS;
    }

    @Override
    public List<Expr> children() {
        return List.of();
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Literal that && type.equals(that.type) && Objects.deepEquals(value, that.value);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(new Object[] {type, value});
    }

    @Override
    public String toString() {
        return ValueText.quote(value);
    }
}
