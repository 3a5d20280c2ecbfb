package io.reactivedata.parquet.internal.format;

/** Half-precision numbers, which the JDK converts only from version 20 on. */
public final class Float16 {
    private static final int SIGN = 0x8000;
    private static final int INFINITY = 0x7c00;
    private static final int NAN = 0x7e00;

    /** The ratio of the two formats' exponent biases. Scaling by it also gets subnormal numbers right. */
    private static final float REBIAS = 0x1p112f;

    private static final int EXTRA_FRACTION_BITS = 13;

    private Float16() {}

    public static float toFloat(int bits) {
        int magnitude = bits & (SIGN - 1);
        if (magnitude > INFINITY) {
            return Float.NaN;
        }
        float value = magnitude == INFINITY
                ? Float.POSITIVE_INFINITY
                : Float.intBitsToFloat(magnitude << EXTRA_FRACTION_BITS) * REBIAS;
        return (bits & SIGN) == 0 ? value : -value;
    }

    /** Returns the 16 bits of a number that they hold exactly. */
    public static int toBits(float value) {
        if (Float.isNaN(value)) {
            return NAN;
        }
        int magnitude = Math.min(INFINITY, Float.floatToRawIntBits(Math.abs(value) / REBIAS) >>> EXTRA_FRACTION_BITS);
        int bits = ((Float.floatToRawIntBits(value) >>> 16) & SIGN) | magnitude;
        if (toFloat(bits) != value) {
            throw new FormatException(value + " does not fit a 16-bit float");
        }
        return bits;
    }
}
