package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Storage;
import io.reactivedata.block.Validity;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes exact numbers as unscaled longs wherever they fit, however their type stores them. */
final class Decimals {
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10)
            .limit(DataType.MAX_LONG_DIGITS + 1)
            .toArray();
    static final long MAX_EXACT_DOUBLE = 1L << 53;

    private Decimals() {}

    static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Returns the unscaled values of integers or decimals, or null if one needs more than a long. */
    static long @Nullable [] unscaled(Column column) {
        if (column.storage() != Storage.BYTES) {
            return Vectors.longs(column);
        }
        Texts values = Texts.of(column);
        byte[] data = values.data();
        long[] out = new long[column.size()];
        for (int row = 0; row < out.length; row++) {
            if (!column.isNull(row)) {
                if (values.length(row) > Long.BYTES) {
                    return null;
                }
                long value = data[values.start(row)];
                for (int at = values.start(row) + 1; at < values.end(row); at++) {
                    value = value << 8 | (data[at] & 0xFF);
                }
                out[row] = value;
            }
        }
        return out;
    }

    /** Stores unscaled values that are known to fit a decimal type. */
    static Column column(DataType type, long[] unscaled, int size, Validity validity) {
        if (type.storage() == Storage.LONG) {
            return new LongColumn(unscaled, size, validity);
        }
        byte[] data = new byte[Math.multiplyExact(size, Long.BYTES)];
        int[] offsets = new int[size + 1];
        int end = 0;
        for (int row = 0; row < size; row++) {
            long value = unscaled[row];
            int magnitudeBits = Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63));
            for (int shift = magnitudeBits & ~7; shift >= 0; shift -= 8) {
                data[end++] = (byte) (value >> shift);
            }
            offsets[row + 1] = end;
        }
        return new BytesColumn(data, offsets, size, validity);
    }

    /** Returns a row of an integer or decimal column that is not null there. */
    static BigDecimal get(Column column, DataType type, int row) {
        return digitsOf((Number) requireNonNull(column.value(type, row)));
    }

    /** Rounds numbers of any type to the nearest doubles. */
    static double[] nearestDoubles(Column column, DataType type) {
        if (type.kind() != DataKind.DECIMAL) {
            return Vectors.doubles(column);
        }
        long[] unscaled = type.scale() <= DataType.MAX_LONG_DIGITS ? unscaled(column) : null;
        double[] out = new double[column.size()];
        for (int row = 0; row < out.length; row++) {
            if (unscaled != null && unscaled[row] >= -MAX_EXACT_DOUBLE && unscaled[row] <= MAX_EXACT_DOUBLE) {
                // Both operands are exact, so the quotient is rounded only once.
                out[row] = (double) unscaled[row] / (double) powerOfTen(type.scale());
            } else if (!column.isNull(row)) {
                out[row] = get(column, type, row).doubleValue();
            }
        }
        return out;
    }

    /**
     * Returns a number's digits: for a float or double, the fewest that identify it.
     *
     * @throws ArithmeticException if it is not finite
     */
    static BigDecimal digitsOf(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        } else if (number instanceof Integer || number instanceof Long) {
            return BigDecimal.valueOf(number.longValue());
        } else if (!Double.isFinite(number.doubleValue())) {
            throw new ArithmeticException();
        }
        // Before JDK 19, toString may give more digits than it must; up to this many are always the fewest.
        int safeDigits = number instanceof Float ? 6 : 15;
        BigDecimal digits = new BigDecimal(number.toString());
        if (digits.precision() <= safeDigits) {
            return digits;
        }
        BigDecimal exact = new BigDecimal(number.doubleValue());
        for (int precision = safeDigits; ; precision++) {
            digits = exact.round(new MathContext(precision, RoundingMode.HALF_EVEN));
            if ((number instanceof Float ? digits.floatValue() : digits.doubleValue()) == number.doubleValue()) {
                return digits;
            }
        }
    }
}
