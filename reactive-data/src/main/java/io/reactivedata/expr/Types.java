package io.reactivedata.expr;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;

/** What expressions need to know about types. */
final class Types {
    private static final int INT_DIGITS = 10;
    private static final int LONG_DIGITS = 19;
    /** Any decimal of this many digits comes back unchanged from a double. */
    private static final int DOUBLE_DIGITS = 15;

    private Types() {}

    static boolean isInteger(DataType type) {
        return type.kind() == DataKind.INT || type.kind() == DataKind.LONG;
    }

    static boolean isFloating(DataType type) {
        return type.kind() == DataKind.FLOAT || type.kind() == DataKind.DOUBLE;
    }

    static boolean isExactNumber(DataType type) {
        return type.isNumeric() && !isFloating(type);
    }

    /** Tells whether the values fall on a day. */
    static boolean hasDate(DataType type) {
        return type.kind() == DataKind.DATE || type.kind() == DataKind.TIMESTAMP || type.kind() == DataKind.INSTANT;
    }

    static boolean hasTime(DataType type) {
        return type.kind() == DataKind.TIME || type.kind() == DataKind.TIMESTAMP || type.kind() == DataKind.INSTANT;
    }

    static boolean isTemporal(DataType type) {
        return hasDate(type) || hasTime(type);
    }

    static long ticksPerDay(DataType temporal) {
        return temporal.kind() == DataKind.DATE ? 1 : 86_400 * temporal.unit().perSecond();
    }

    /** Returns the digits before the point of an integer or decimal. */
    static int wholeDigits(DataType exact) {
        return switch (exact.kind()) {
            case INT -> INT_DIGITS;
            case LONG -> LONG_DIGITS;
            default -> exact.precision() - exact.scale();
        };
    }

    /** Tells whether a conversion that exists succeeds for every value. */
    static boolean alwaysFits(DataType from, DataType to) {
        if (from.sameShape(to) || from.kind() == DataKind.NULL) {
            return true;
        }
        return switch (to.kind()) {
            case LONG -> from.kind() == DataKind.INT;
            case DOUBLE ->
                from.kind() == DataKind.FLOAT
                        || (isExactNumber(from) && wholeDigits(from) + from.scale() <= DOUBLE_DIGITS);
            case DECIMAL -> isExactNumber(from) && from.scale() <= to.scale() && wholeDigits(from) <= wholeDigits(to);
            case STRING -> from.kind() != DataKind.BINARY;
            default -> false;
        };
    }
}
