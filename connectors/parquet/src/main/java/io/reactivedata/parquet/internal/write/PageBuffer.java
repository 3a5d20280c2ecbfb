package io.reactivedata.parquet.internal.write;

import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.LittleEndian;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array of bytes, for one thread. */
final class PageBuffer extends OutputStream {
    private byte[] bytes = new byte[256];
    private int size;

    /** Returns the array, which changes when it grows. */
    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    void truncate(int newSize) {
        size = newSize;
    }

    /** Adds bytes for the caller to fill, and returns where they start. A whole word may be stored at the last one. */
    int claim(long count) {
        long needed = size + count + LittleEndian.SLACK;
        if (needed > bytes.length) {
            if (needed > Integer.MAX_VALUE - 8) {
                throw new FormatException("a page would be larger than 2 GiB");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.max(needed, Math.min(1 << 30, bytes.length * 3L / 2)));
        }
        int start = size;
        size += (int) count;
        return start;
    }

    @Override
    public void write(int value) {
        int at = claim(1);
        bytes[at] = (byte) value;
    }

    @Override
    public void write(byte[] source, int from, int length) {
        int at = claim(length);
        System.arraycopy(source, from, bytes, at, length);
    }

    /** Writes the low {@code width} bytes of a number. */
    void writeFixed(long value, int width) {
        int at = claim(width);
        LittleEndian.putLong(bytes, at, value);
    }

    void writeVarLong(long value) {
        long rest = value;
        for (; (rest >>> 7) != 0; rest >>>= 7) {
            write((int) rest | 0x80);
        }
        write((int) rest);
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }
}
