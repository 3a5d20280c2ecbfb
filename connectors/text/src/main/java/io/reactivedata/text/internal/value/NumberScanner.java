package io.reactivedata.text.internal.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import java.math.BigDecimal;
import java.util.Arrays;

/** Takes a number apart. After {@link #scan} has returned true, the other methods describe that number. */
final class NumberScanner {
    /** Any double can be spelt with this many digits. */
    private static final int DOUBLE_DIGITS = 17;

    private static final int SHORTEST_PHONE_NUMBER = 7;
    private static final int LONGEST_EXPONENT = 4;
    private static final int LONGEST_NUMBER = 2048;

    private final boolean point;
    private final boolean comma;

    private byte[] data = {};
    private int from;
    private int to;
    private int digitsFrom;
    private int wholeTo;
    private int fractionTo;

    NumberScanner(ValueFormat format) {
        point = format.point();
        comma = format.comma();
    }

    /** Accepts a sign, digits with at most one decimal mark, and an exponent. */
    boolean scan(byte[] text, int start, int end) {
        if (start == end || end - start > LONGEST_NUMBER) {
            return false;
        }
        data = text;
        from = start;
        to = end;
        digitsFrom = text[start] == '-' || text[start] == '+' ? start + 1 : start;
        wholeTo = Ascii.skipDigits(text, digitsFrom, end);
        boolean marked = wholeTo < end && (text[wholeTo] == '.' ? point : text[wholeTo] == ',' && comma);
        fractionTo = marked ? Ascii.skipDigits(text, wholeTo + 1, end) : wholeTo;
        return wholeDigits() + scale() > 0 && (fractionTo == end || endsWithExponent());
    }

    private boolean endsWithExponent() {
        int at = fractionTo + 1;
        if (at < to && (data[at] == '-' || data[at] == '+')) {
            at++;
        }
        return (data[fractionTo] | 0x20) == 'e' && to - at <= LONGEST_EXPONENT && Ascii.unsigned(data, at, to) >= 0;
    }

    int wholeDigits() {
        return wholeTo - digitsFrom;
    }

    int scale() {
        return Math.max(0, fractionTo - wholeTo - 1);
    }

    /** Returns the decimal mark, or 0. */
    byte mark() {
        return fractionTo > wholeTo ? data[wholeTo] : 0;
    }

    boolean hasExponent() {
        return fractionTo < to;
    }

    boolean isInteger() {
        return wholeTo == to;
    }

    /** Tells whether it is spelt like a postcode or phone number, which would not survive as a number. */
    boolean isCode() {
        return (wholeDigits() > 1 && data[digitsFrom] == '0')
                || (data[from] == '+' && isInteger() && wholeDigits() >= SHORTEST_PHONE_NUMBER);
    }

    boolean mayGroupThousands() {
        return scale() == 3 && wholeDigits() >= 1 && wholeDigits() <= 3 && data[digitsFrom] != '0' && !hasExponent();
    }

    /** Tells whether a number without an exponent has few enough digits for {@link #unscaled}. */
    boolean isShort() {
        return !hasExponent() && wholeDigits() + scale() <= Ascii.LONG_DIGITS;
    }

    /** Returns the digits of a short number as one signed integer. */
    long unscaled() {
        long value = 0;
        for (int at = digitsFrom; at < fractionTo; at++) {
            if (at != wholeTo) {
                value = 10 * value + (data[at] - '0');
            }
        }
        return data[from] == '-' ? -value : value;
    }

    boolean fitsLong() {
        return isInteger() && (isShort() || toDecimal().unscaledValue().bitLength() < Long.SIZE);
    }

    /** Tells whether a double holds the number as closely as it is spelt. */
    boolean fitsDouble() {
        if (hasExponent()) {
            double value = toDouble();
            return Double.isFinite(value) && (value != 0 || significantDigits() == 0);
        }
        if (wholeDigits() + scale() <= PlainNumbers.MOST_DIGITS) {
            return true;
        }
        double value = toDouble();
        if (wholeDigits() <= PlainNumbers.MOST_DIGITS && significantDigits() <= DOUBLE_DIGITS && value != 0) {
            return true;
        }
        return Double.isFinite(value) && new BigDecimal(value).compareTo(toDecimal()) == 0;
    }

    private int significantDigits() {
        int first = digitsFrom;
        int last = fractionTo - 1;
        while (first <= last && (first == wholeTo || data[first] == '0')) {
            first++;
        }
        while (first <= last && (last == wholeTo || data[last] == '0')) {
            last--;
        }
        return last - first + (first < wholeTo && wholeTo < last ? 0 : 1);
    }

    double toDouble() {
        if (!hasExponent() && wholeDigits() + scale() <= PlainNumbers.MOST_DIGITS) {
            double magnitude = PlainNumbers.scaled(Math.abs(unscaled()), scale());
            return data[from] == '-' ? -magnitude : magnitude;
        }
        return mark() == ','
                ? JavaDoubleParser.parseDouble(withPoint())
                : JavaDoubleParser.parseDouble(data, from, to - from);
    }

    float toFloat() {
        return JavaFloatParser.parseFloat(withPoint());
    }

    BigDecimal toDecimal() {
        return new BigDecimal(Ascii.string(withPoint(), 0, to - from));
    }

    private byte[] withPoint() {
        byte[] copy = Arrays.copyOfRange(data, from, to);
        if (mark() != 0) {
            copy[wholeTo - from] = '.';
        }
        return copy;
    }

    /** Returns the value of a word for NaN or an infinity, and 0 for anything else. */
    static double nonFinite(byte[] text, int start, int end) {
        if (Ascii.isWord(text, start, end, "nan")) {
            return Double.NaN;
        }
        int word = start < end && (text[start] == '-' || text[start] == '+') ? start + 1 : start;
        if (Ascii.isWord(text, word, end, "inf") || Ascii.isWord(text, word, end, "infinity")) {
            return text[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return 0;
    }
}
