package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Storage;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * Orders the values of two types without converting them, so that a comparison never fails. NaN equals itself and is
 * above all other numbers, the two zeros are equal, and bytes are unsigned.
 */
interface Ordering {
    /** Compares the two columns' values in one row, where neither is null. */
    IntUnaryOperator of(Column left, Column right);

    static Optional<Ordering> between(DataType a, DataType b) {
        if (a.isNumeric() && b.isNumeric()) {
            return Optional.of(ofNumbers(a, b));
        }
        if (a.isNested() || b.isNested() || Widening.common(a, b).isEmpty()) {
            return Optional.empty();
        }
        if (Types.isTemporal(a)) {
            return Optional.of(ofCounts(Types.ticksPerDay(a), Types.ticksPerDay(b)));
        }
        return Optional.of(a.storage() == Storage.BYTES ? Ordering::ofBytes : Ordering::ofBooleans);
    }

    static int compare(double a, double b) {
        // Adding zero turns -0.0 into 0.0.
        return Double.compare(a + 0.0, b + 0.0);
    }

    private static Ordering ofNumbers(DataType a, DataType b) {
        if (Types.isFloating(a) && b.kind() == DataKind.LONG) {
            return reversed(Ordering::ofLongAndDouble);
        } else if (Types.isFloating(b) && a.kind() == DataKind.LONG) {
            return Ordering::ofLongAndDouble;
        } else if (Types.isFloating(a) || Types.isFloating(b)) {
            return (left, right) -> {
                double[] x = Decimals.nearestDoubles(left, a);
                double[] y = Decimals.nearestDoubles(right, b);
                return row -> compare(x[row], y[row]);
            };
        } else if (a.storage() != Storage.BYTES && b.storage() != Storage.BYTES) {
            return ofCounts(Decimals.powerOfTen(a.scale()), Decimals.powerOfTen(b.scale()));
        }
        return (left, right) -> row -> Decimals.get(left, a, row).compareTo(Decimals.get(right, b, row));
    }

    private static IntUnaryOperator ofLongAndDouble(Column left, Column right) {
        long[] x = Vectors.longs(left);
        double[] y = Vectors.doubles(right);
        return row -> {
            int order = compare((double) x[row], y[row]);
            // A tie may be the work of rounding; the double is then whole, and a long unless it is 2^63.
            return order != 0 ? order : y[row] >= 0x1p63 ? -1 : Long.compare(x[row], (long) y[row]);
        };
    }

    /** Orders counts of two units, given how many of each make the same whole. */
    private static Ordering ofCounts(long leftUnits, long rightUnits) {
        if (leftUnits < rightUnits) {
            return reversed(ofCounts(/* leftUnits= */ rightUnits, /* rightUnits= */ leftUnits));
        }
        long ratio = leftUnits / rightUnits;
        return (left, right) -> {
            long[] fine = Vectors.longs(left);
            long[] coarse = Vectors.longs(right);
            if (ratio == 1) {
                return row -> Long.compare(fine[row], coarse[row]);
            }
            return row -> {
                int order = Long.compare(Math.floorDiv(fine[row], ratio), coarse[row]);
                return order != 0 ? order : Long.signum(Math.floorMod(fine[row], ratio));
            };
        };
    }

    private static IntUnaryOperator ofBytes(Column left, Column right) {
        Texts x = Texts.of(left);
        Texts y = Texts.of(right);
        return row -> x.compare(row, y, row);
    }

    private static IntUnaryOperator ofBooleans(Column left, Column right) {
        boolean[] x = Vectors.booleans(left);
        boolean[] y = Vectors.booleans(right);
        return row -> Boolean.compare(x[row], y[row]);
    }

    private static Ordering reversed(Ordering ordering) {
        return (first, second) -> {
            IntUnaryOperator order = ordering.of(second, first);
            return row -> -order.applyAsInt(row);
        };
    }
}
