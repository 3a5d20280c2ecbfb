package io.reactivedata.parquet.internal.read;

import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.LittleEndian;

/**
 * A position in a stretch of bytes, which never passes its end. The array goes on for {@link LittleEndian#SLACK} bytes
 * after that, so decoders may load whole words.
 */
final class ByteCursor {
    final byte[] bytes;
    private final int end;
    private int position;

    ByteCursor(byte[] bytes, int from, int length) {
        this.bytes = bytes;
        this.position = from;
        this.end = from + length;
    }

    int position() {
        return position;
    }

    int remaining() {
        return end - position;
    }

    /** Steps over some bytes, and returns where they start. */
    int advance(long count) {
        if (count < 0 || count > end - position) {
            throw FormatException.damaged("a page ends before its values do");
        }
        int start = position;
        position += (int) count;
        return start;
    }

    /** Steps over some bytes, and returns a cursor on them. */
    ByteCursor split(long count) {
        return new ByteCursor(bytes, advance(count), (int) count);
    }

    int readByte() {
        return bytes[advance(1)] & 0xff;
    }

    int readInt() {
        return LittleEndian.getInt(bytes, advance(Integer.BYTES));
    }

    long readVarLong() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw FormatException.damaged("a number in a page does not end");
    }

    /** Reads a variable-length number that counts something. */
    int readCount() {
        long count = readVarLong();
        if (count < 0 || count > Integer.MAX_VALUE) {
            throw FormatException.damaged("a page has a count of " + count);
        }
        return (int) count;
    }

    long readZigZag() {
        long folded = readVarLong();
        return (folded >>> 1) ^ -(folded & 1);
    }
}
