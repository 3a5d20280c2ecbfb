package io.reactivedata.parquet.internal.write;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;

/**
 * The least and greatest of some values, as they are stored.
 *
 * @param nans the number of NaNs, which the bounds do not cover
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Bounds(byte[] min, byte[] max, long nans) {
    private static final int LONGEST = 64;

    Bounds union(Bounds other, Comparator<byte[]> order) {
        return new Bounds(
                order.compare(min, other.min) <= 0 ? min : other.min,
                order.compare(max, other.max) >= 0 ? max : other.max,
                nans + other.nans);
    }

    /** Returns short bounds that enclose these, so that long strings do not swell the footer. Text stays UTF-8. */
    Bounds shortened(boolean text) {
        return new Bounds(
                prefix(min, text), max.length <= LONGEST ? max : text ? textAbove(max) : bytesAbove(max), nans);
    }

    private static byte[] prefix(byte[] value, boolean text) {
        int length = Math.min(value.length, LONGEST);
        while (text && length > 0 && length < value.length && (value[length] & 0xc0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(value, length);
    }

    private static byte[] bytesAbove(byte[] value) {
        for (int last = LONGEST - 1; last >= 0; last--) {
            if (value[last] != -1) {
                byte[] above = Arrays.copyOf(value, last + 1);
                above[last]++;
                return above;
            }
        }
        return value;
    }

    private static byte[] textAbove(byte[] value) {
        int[] points = new String(prefix(value, true), StandardCharsets.UTF_8)
                .codePoints()
                .toArray();
        for (int last = points.length - 1; last >= 0; last--) {
            if (points[last] < Character.MAX_CODE_POINT) {
                points[last] =
                        points[last] + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : points[last] + 1;
                return new String(points, 0, last + 1).getBytes(StandardCharsets.UTF_8);
            }
        }
        return value;
    }
}
