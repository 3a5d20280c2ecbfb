package io.reactivedata.internal.spill;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Integers that lie close together, as their unsigned distances from the least of them in one, two or four bytes each. */
final class NarrowIntegers {
    private static final int HEADER_BYTES = Long.BYTES + 1;

    private final long least;
    private final int width;
    private final int[] distances;

    private NarrowIntegers(long least, int width, int[] distances) {
        this.least = least;
        this.width = width;
        this.distances = distances;
    }

    /** Returns null if that would save nothing. */
    static @Nullable NarrowIntegers of(int[] values, int from, int count) {
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        for (int i = from; i < from + count; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        int width = widthFor((long) greatest - least);
        if (!saves(count, Integer.BYTES - width)) {
            return null;
        }
        int[] distances = new int[count];
        for (int i = 0; i < count; i++) {
            distances[i] = values[from + i] - least;
        }
        return new NarrowIntegers(least, width, distances);
    }

    /** Returns null if that would save nothing. */
    static @Nullable NarrowIntegers of(long[] values, int from, int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = from; i < from + count; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        int width = widthFor(greatest - least);
        if (!saves(count, Long.BYTES - width)) {
            return null;
        }
        int[] distances = new int[count];
        for (int i = 0; i < count; i++) {
            distances[i] = (int) (values[from + i] - least);
        }
        return new NarrowIntegers(least, width, distances);
    }

    /** The span is unsigned, so it is right even where the subtraction has overflowed. */
    private static int widthFor(long span) {
        return span >>> Byte.SIZE == 0 ? 1 : span >>> Short.SIZE == 0 ? 2 : span >>> Integer.SIZE == 0 ? 4 : 8;
    }

    private static boolean saves(int count, int bytesEach) {
        return (long) count * bytesEach > HEADER_BYTES;
    }

    long bytes() {
        return HEADER_BYTES + (long) width * distances.length;
    }

    void writeTo(ByteBuffer out) {
        out.putLong(least).put((byte) width);
        ByteBuffer body = BlockEncoder.next(out, width * distances.length);
        if (width == 1) {
            for (int i = 0; i < distances.length; i++) {
                body.put(i, (byte) distances[i]);
            }
        } else if (width == 2) {
            for (int i = 0; i < distances.length; i++) {
                body.putShort(2 * i, (short) distances[i]);
            }
        } else {
            body.asIntBuffer().put(distances);
        }
    }

    /** Fills an array from a position to its end. */
    static void readInts(ByteBuffer in, int[] values, int from) {
        int least = (int) in.getLong();
        readDistances(in, values, from);
        for (int i = from; i < values.length; i++) {
            values[i] += least;
        }
    }

    static long[] readLongs(ByteBuffer in, int count) {
        long least = in.getLong();
        int[] distances = new int[count];
        readDistances(in, distances, 0);
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = least + Integer.toUnsignedLong(distances[i]);
        }
        return values;
    }

    private static void readDistances(ByteBuffer in, int[] distances, int from) {
        int width = in.get();
        int count = distances.length - from;
        ByteBuffer body = BlockEncoder.next(in, width * count);
        if (width == 1) {
            for (int i = 0; i < count; i++) {
                distances[from + i] = Byte.toUnsignedInt(body.get(i));
            }
        } else if (width == 2) {
            for (int i = 0; i < count; i++) {
                distances[from + i] = Short.toUnsignedInt(body.getShort(2 * i));
            }
        } else {
            body.asIntBuffer().get(distances, from, count);
        }
    }
}
