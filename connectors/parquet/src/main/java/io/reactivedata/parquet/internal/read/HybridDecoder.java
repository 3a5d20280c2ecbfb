package io.reactivedata.parquet.internal.read;

import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.LittleEndian;
import java.util.Arrays;

/** Decodes the mix of repeated and bit-packed runs that holds levels, dictionary ids and booleans. */
final class HybridDecoder {
    private static final int GROUP = 8;

    private final ByteCursor input;
    private final int width;
    private int leftInRun;
    private boolean packed;
    private int repeated;
    private long bitPosition;

    HybridDecoder(ByteCursor input, int width) {
        if (width > Integer.SIZE) {
            throw FormatException.damaged("a page has ids of " + width + " bits");
        }
        this.input = input;
        this.width = width;
    }

    /** Tells whether one run repeats {@code value} for the next {@code count} values. */
    boolean repeats(int value, int count) {
        ensureRun();
        return !packed && repeated == value && leftInRun >= count;
    }

    void read(int[] target, int count) {
        for (int done = 0; done < count; ) {
            ensureRun();
            int step = Math.min(leftInRun, count - done);
            if (packed) {
                unpack(target, done, done + step);
            } else {
                Arrays.fill(target, done, done + step, repeated);
            }
            leftInRun -= step;
            done += step;
        }
    }

    private void ensureRun() {
        while (leftInRun == 0) {
            long header = input.readVarLong();
            long length = Math.min(header >>> 1, Integer.MAX_VALUE);
            packed = (header & 1) == 1 && width > 0;
            if (packed) {
                // Some writers leave out the padding of the last group of eight.
                long size = Math.min(length * width, input.remaining());
                bitPosition = (long) input.advance(size) * Byte.SIZE;
                leftInRun = (int) Math.min(size * Byte.SIZE / width, Integer.MAX_VALUE);
            } else {
                int start = input.advance((width + 7) / Byte.SIZE);
                repeated = (int) (LittleEndian.getLong(input.bytes, start) & ((1L << ((width + 7) & ~7)) - 1));
                leftInRun = (int) Math.min((header & 1) == 1 ? length * GROUP : length, Integer.MAX_VALUE);
            }
        }
    }

    private void unpack(int[] target, int from, int to) {
        int i = from;
        for (; i < to && (bitPosition & 7) != 0; i++) {
            target[i] = unpackOne();
        }
        int groups = width <= Short.SIZE ? (to - i) / GROUP : 0;
        unpackGroups(input.bytes, (int) (bitPosition >>> 3), width, target, i, groups);
        bitPosition += (long) groups * GROUP * width;
        for (i += groups * GROUP; i < to; i++) {
            target[i] = unpackOne();
        }
    }

    private int unpackOne() {
        long word = wordAt(input.bytes, bitPosition);
        bitPosition += width;
        return (int) (word & ((1L << width) - 1));
    }

    /** Eight values of up to 16 bits start on a byte, and each four of them lie within one word. */
    private static void unpackGroups(byte[] bytes, int start, int width, int[] target, int from, int groups) {
        int mask = (1 << width) - 1;
        int half = width / 2;
        int halfShift = (width & 1) * 4;
        for (int i = from, at = start, end = from + groups * GROUP; i < end; i += GROUP, at += width) {
            unpackFour(LittleEndian.getLong(bytes, at), width, mask, target, i);
            unpackFour(LittleEndian.getLong(bytes, at + half) >>> halfShift, width, mask, target, i + 4);
        }
    }

    private static void unpackFour(long word, int width, int mask, int[] target, int at) {
        long second = word >>> width;
        long third = second >>> width;
        target[at + 3] = (int) (third >>> width) & mask;
        target[at] = (int) word & mask;
        target[at + 1] = (int) second & mask;
        target[at + 2] = (int) third & mask;
    }

    static long wordAt(byte[] bytes, long bit) {
        return LittleEndian.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
    }
}
