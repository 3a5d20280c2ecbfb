package io.reactivedata.parquet.internal.write;

import io.reactivedata.parquet.internal.format.LittleEndian;
import java.util.Arrays;

/** Encodes levels and dictionary ids as a mix of repeated and bit-packed runs. */
final class HybridEncoder {
    private static final int GROUP = 8;

    /** Shorter repeats cost less when packed than the headers of two more runs. */
    private static final int LEAST_REPEATED_BITS = 48;

    private HybridEncoder() {}

    static void encode(int[] values, int from, int to, int width, PageBuffer out) {
        int leastRun = Math.max(GROUP, LEAST_REPEATED_BITS / width);
        int unwritten = from;
        // A packed run is whole groups, so a repeated run can only start where a group would.
        for (int i = from; i <= to - leastRun; ) {
            int end = values[i] == values[i + leastRun - 1] ? endOfRun(values, i, to) : i;
            if (end - i < leastRun) {
                i += GROUP;
                continue;
            }
            pack(values, unwritten, i, width, out);
            repeat(values[i], end - i, width, out);
            unwritten = end;
            i = end;
        }
        pack(values, unwritten, to, width, out);
    }

    static void repeat(int value, int count, int width, PageBuffer out) {
        out.writeVarLong((long) count << 1);
        out.writeFixed(value, (width + 7) / Byte.SIZE);
    }

    private static int endOfRun(int[] values, int from, int to) {
        int end = from + 1;
        while (end < to && values[end] == values[from]) {
            end++;
        }
        return end;
    }

    private static void pack(int[] values, int from, int to, int width, PageBuffer out) {
        if (from == to) {
            return;
        }
        long groups = ((long) to - from + GROUP - 1) / GROUP;
        out.writeVarLong((groups << 1) | 1);
        int at = out.claim(groups * width);
        byte[] bytes = out.array();
        long word = 0;
        int bits = 0;
        int i = from;
        // Up to 7 bits are left over from a store, which leaves room for four values of 14.
        if (width <= 14) {
            for (; i < to - 3; i += 4) {
                long four = values[i]
                        | ((long) values[i + 1] << width)
                        | ((long) values[i + 2] << (2 * width))
                        | ((long) values[i + 3] << (3 * width));
                word |= four << bits;
                bits += 4 * width;
                LittleEndian.putLong(bytes, at, word);
                at += bits >>> 3;
                word >>>= bits & ~7;
                bits &= 7;
            }
        }
        for (; i < to; i++) {
            word |= (long) values[i] << bits;
            bits += width;
            LittleEndian.putLong(bytes, at, word);
            at += bits >>> 3;
            word >>>= bits & ~7;
            bits &= 7;
        }
        Arrays.fill(bytes, Math.min(at + Integer.signum(bits), out.size()), out.size(), (byte) 0);
    }
}
