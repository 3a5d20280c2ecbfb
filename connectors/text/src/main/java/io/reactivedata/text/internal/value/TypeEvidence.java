package io.reactivedata.text.internal.value;

import io.reactivedata.block.DataType;
import io.reactivedata.block.TickUnit;
import io.reactivedata.text.internal.value.TimeScanner.Found;

/**
 * What the values of one column have looked like, and the narrowest type that holds them all without loss. The order of
 * the values does not matter. Nulls are not evidence.
 */
public final class TypeEvidence {
    private static final int USUAL_DECIMAL_DIGITS = 38;

    private static final int TEXT = 1;
    private static final int BOOLEAN = 1 << 1;
    private static final int NUMBER = 1 << 2;
    private static final int DATE = 1 << 3;
    private static final int TIMESTAMP = 1 << 4;
    private static final int INSTANT = 1 << 5;
    private static final int FAMILIES = (1 << 6) - 1;

    private static final int POINT = 1 << 6;
    private static final int COMMA = 1 << 7;
    private static final int EXPONENT = 1 << 8;
    private static final int NON_FINITE = 1 << 9;
    private static final int BEYOND_LONG = 1 << 10;
    private static final int BEYOND_DOUBLE = 1 << 11;
    private static final int NEEDS_NANOS = 1 << 12;
    private static final int BEYOND_NANOS = 1 << 13;
    private static final int SURE_MARK = 1 << 14;

    private final ValueFormat format;
    private final NumberScanner number;
    private final TimeScanner time;
    private final boolean timesFirst;
    private int seen;
    private int wholeDigits;
    private int scale;

    public TypeEvidence(ValueFormat format) {
        this.format = format.withGuessed(true);
        number = new NumberScanner(this.format);
        time = new TimeScanner(this.format);
        // A pattern such as yyyyMMdd also spells numbers.
        timesFirst = format.datePattern() != null || format.timestampPattern() != null;
    }

    /** Adds a value that may spell a number, a boolean, a date or a timestamp. */
    public void add(byte[] data, int from, int to) {
        if ((timesFirst && addTime(data, from, to)) || addIfNumber(data, from, to) || addTime(data, from, to)) {
            return;
        }
        if (Ascii.isBoolean(data, from, to)) {
            addBoolean();
        } else if (Double.isFinite(NumberScanner.nonFinite(data, from, to))) {
            addText();
        } else {
            seen |= NON_FINITE;
        }
    }

    /** Adds a value that its format marks as a number. */
    public void addNumber(byte[] data, int from, int to) {
        if (!addIfNumber(data, from, to)) {
            seen |= Double.isFinite(NumberScanner.nonFinite(data, from, to)) ? TEXT : NUMBER | NON_FINITE;
        }
    }

    /** Adds a value that its format marks as a string: it may still spell a date or a timestamp. */
    public void addString(byte[] data, int from, int to) {
        if (!addTime(data, from, to)) {
            addText();
        }
    }

    public void addBoolean() {
        seen |= BOOLEAN;
    }

    public void addText() {
        seen |= TEXT;
    }

    /** Adds what was seen elsewhere, as in another file, which may use the other decimal mark. */
    public void addAll(TypeEvidence other) {
        seen |= other.seen;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
    }

    private boolean addIfNumber(byte[] data, int from, int to) {
        if (PlainNumbers.integer(data, from, to) >= 0) {
            seen |= NUMBER;
            wholeDigits = Math.max(wholeDigits, to - from);
            return true;
        }
        if (!number.scan(data, from, to) || number.isCode()) {
            return false;
        }
        seen |= NUMBER
                | flag(number.mark() == '.', POINT)
                | flag(number.mark() == ',', COMMA)
                | flag(number.mark() != 0 && !number.mayGroupThousands(), SURE_MARK)
                | flag(number.hasExponent(), EXPONENT)
                | flag(number.isInteger() && !number.fitsLong(), BEYOND_LONG)
                | flag(!number.fitsDouble(), BEYOND_DOUBLE);
        // Where both marks occur, one of them groups thousands.
        seen |= flag(has(POINT) && has(COMMA), TEXT);
        wholeDigits = Math.max(wholeDigits, number.wholeDigits());
        scale = Math.max(scale, number.scale());
        return true;
    }

    private boolean addTime(byte[] data, int from, int to) {
        Found found = time.scan(data, from, to);
        if (found == Found.NOTHING) {
            return false;
        }
        if (found == Found.DATE) {
            seen |= DATE;
        } else {
            seen |= (found == Found.INSTANT || format.zone() != null ? INSTANT : TIMESTAMP)
                    | flag(time.needsNanos(), NEEDS_NANOS)
                    | flag(!time.isWithinRangeOfNanos(), BEYOND_NANOS);
        }
        return true;
    }

    private static int flag(boolean condition, int flag) {
        return condition ? flag : 0;
    }

    private boolean has(int flags) {
        return (seen & flags) != 0;
    }

    /** Forgets all values. */
    public void clear() {
        seen = 0;
        wholeDigits = 0;
        scale = 0;
    }

    public boolean isEmpty() {
        return seen == 0;
    }

    /** Tells whether the column is text whatever else is added. */
    public boolean isText() {
        int families = seen & FAMILIES;
        return has(TEXT) || (families & (families - 1)) != 0;
    }

    /** Returns the type. Without any evidence it is string, which holds whatever comes later. */
    public DataType type() {
        int family = seen & FAMILIES;
        if ((has(NON_FINITE) && family != NUMBER) || (has(NEEDS_NANOS) && has(BEYOND_NANOS))) {
            return DataType.STRING;
        }
        TickUnit unit = has(NEEDS_NANOS) ? TickUnit.NANOS : TickUnit.MICROS;
        return switch (family) {
            case BOOLEAN -> DataType.BOOLEAN;
            case NUMBER -> numberType();
            case DATE -> DataType.DATE;
            case TIMESTAMP -> DataType.timestamp(unit);
            case INSTANT -> DataType.instant(unit);
            default -> DataType.STRING;
        };
    }

    private DataType numberType() {
        boolean integers = !has(POINT | COMMA | EXPONENT | NON_FINITE);
        if (integers ? !has(BEYOND_LONG) : !has(BEYOND_DOUBLE)) {
            return integers ? DataType.LONG : DataType.DOUBLE;
        }
        int digits = wholeDigits + scale;
        return has(EXPONENT | NON_FINITE) || digits > DataType.MAX_DIGITS
                ? DataType.STRING
                : DataType.decimal(Math.max(digits, USUAL_DECIMAL_DIGITS), scale);
    }

    /** Tells whether a number had a mark that cannot have grouped thousands, as that of 1.234 may. */
    public boolean sawSureMark() {
        return has(SURE_MARK);
    }

    /** Tells whether a number had a decimal point. */
    public boolean sawPoint() {
        return has(POINT);
    }

    /** Tells whether a number had a decimal comma. */
    public boolean sawComma() {
        return has(COMMA);
    }
}
