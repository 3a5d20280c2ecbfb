package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.Storage;
import io.reactivedata.block.Validity;
import io.reactivedata.error.ValueException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Converts flat columns that are not nested: by a loop over primitives where that is exact, else value by value. */
final class ScalarConversions {

    private ScalarConversions() {}

    static Column convert(Column flat, DataType from, DataType to) {
        Column fast = convertPrimitives(flat, from, to);
        if (fast != null) {
            return fast;
        }
        ColumnBuilder out = ColumnBuilder.of(to, flat.size());
        for (int row = 0; row < flat.size(); row++) {
            Object value = flat.value(from, row);
            try {
                out.appendValue(value == null ? null : convertValue(value, to));
            } catch (ValueException | ArithmeticException e) {
                throw refuse(value, to, "it is out of range, or would lose precision", e);
            } catch (IllegalArgumentException | DateTimeException e) {
                throw refuse(value, to, "expected " + ValueText.expected(from, to), e);
            }
        }
        return out.build();
    }

    private static ValueException refuse(@Nullable Object value, DataType to, String reason, Exception cause) {
        return new ValueException("Cannot convert " + ValueText.brief(value) + " to " + to + ": " + reason, cause);
    }

    /** Returns null if there is no such loop, or if some value needs a closer look. */
    private static @Nullable Column convertPrimitives(Column flat, DataType from, DataType to) {
        if (to.kind() == DataKind.DOUBLE
                && from.isNumeric()
                && (Types.alwaysFits(from, to) || areSmallLongs(flat, from))) {
            return new DoubleColumn(Decimals.nearestDoubles(flat, from), flat.size(), flat.validity());
        }
        if (Types.isTemporal(from) && Types.isTemporal(to)) {
            return rescale(flat, Vectors.longs(flat), Types.ticksPerDay(from), Types.ticksPerDay(to), to);
        }
        if (Types.isExactNumber(from)
                && Types.isExactNumber(to)
                && Math.max(from.scale(), to.scale()) <= DataType.MAX_LONG_DIGITS) {
            long[] unscaled = Decimals.unscaled(flat);
            return unscaled == null
                    ? null
                    : rescale(flat, unscaled, Decimals.powerOfTen(from.scale()), Decimals.powerOfTen(to.scale()), to);
        }
        return null;
    }

    private static boolean areSmallLongs(Column flat, DataType type) {
        return type.kind() == DataKind.LONG
                && areWithin(Vectors.longs(flat), flat.size(), -Decimals.MAX_EXACT_DOUBLE, Decimals.MAX_EXACT_DOUBLE);
    }

    private static boolean areWithin(long[] values, int size, long least, long most) {
        boolean within = true;
        for (int i = 0; i < size; i++) {
            within &= values[i] >= least && values[i] <= most;
        }
        return within;
    }

    /** Changes the unit of counts, given how many of each unit make the same whole. */
    private static @Nullable Column rescale(Column flat, long[] counts, long fromUnits, long toUnits, DataType to) {
        int size = flat.size();
        long[] out = counts;
        if (toUnits > fromUnits) {
            long factor = toUnits / fromUnits;
            if (!areWithin(counts, size, Long.MIN_VALUE / factor, Long.MAX_VALUE / factor)) {
                return null;
            }
            out = new long[size];
            for (int i = 0; i < size; i++) {
                out[i] = counts[i] * factor;
            }
        } else if (toUnits < fromUnits) {
            long divisor = fromUnits / toUnits;
            out = new long[size];
            for (int i = 0; i < size; i++) {
                out[i] = counts[i] / divisor;
                if (out[i] * divisor != counts[i] && !flat.isNull(i)) {
                    return null;
                }
            }
        }
        return store(out, size, flat.validity(), to);
    }

    private static @Nullable Column store(long[] values, int size, Validity validity, DataType to) {
        if (to.kind() == DataKind.DECIMAL) {
            long most = to.precision() > DataType.MAX_LONG_DIGITS
                    ? Long.MAX_VALUE
                    : Decimals.powerOfTen(to.precision()) - 1;
            return areWithin(values, size, -most, most) ? Decimals.column(to, values, size, validity) : null;
        }
        boolean fits = to.storage() == Storage.LONG || areWithin(values, size, Integer.MIN_VALUE, Integer.MAX_VALUE);
        return fits ? Vectors.integral(to, values, size, validity) : null;
    }

    /** Returns a value that a builder of the type takes, if it holds it exactly. */
    private static Object convertValue(Object value, DataType to) {
        if (to.kind() == DataKind.STRING) {
            return value instanceof byte[] bytes ? ValueText.decode(bytes) : ValueText.format(value);
        } else if (value instanceof String text) {
            Object parsed = ValueText.parse(text, to);
            return parsed instanceof TemporalAccessor ? convertValue(parsed, to) : parsed;
        } else if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        } else if (value instanceof Number number) {
            return convertNumber(number, to);
        }
        return value instanceof LocalTime ? value : convertMoment(Moments.inUtc(value), to);
    }

    private static Object convertNumber(Number number, DataType to) {
        if (to.kind() == DataKind.BOOLEAN) {
            if (number.longValue() >>> 1 != 0) {
                throw new IllegalArgumentException();
            }
            return number.longValue() == 1;
        }
        if (number instanceof BigDecimal decimal && Types.isFloating(to)) {
            Number nearest =
                    to.kind() == DataKind.FLOAT ? (Number) decimal.floatValue() : (Number) decimal.doubleValue();
            return Decimals.digitsOf(nearest).compareTo(decimal) == 0 ? nearest : decimal;
        }
        return to.kind() == DataKind.DECIMAL ? Decimals.digitsOf(number) : number;
    }

    private static Object convertMoment(LocalDateTime moment, DataType to) {
        if (to.kind() == DataKind.DATE && !moment.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new ArithmeticException();
        }
        return Moments.as(moment, to);
    }
}
