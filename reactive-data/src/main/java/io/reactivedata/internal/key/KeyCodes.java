package io.reactivedata.internal.key;

import io.reactivedata.block.Block;
import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Gives each value a long, the same for equal values: the value itself if it fits, and else a hash. */
public final class KeyCodes {
    /** The golden ratio, whose multiples spread neighbouring numbers evenly. */
    private static final long SPREAD = 0x9E37_79B9_7F4A_7C15L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private KeyCodes() {}

    /** Hashes the rows of a block of keys. Hashes with different seeds are unrelated. */
    public static long[] hashes(Block keys, int seed) {
        long[] hashes = new long[keys.rowCount()];
        Arrays.fill(hashes, mix(seed + 1L));
        for (int i = 0; i < keys.schema().size(); i++) {
            Column plain = plain(keys.column(i), keys.schema().type(i));
            long[] codes = of(plain);
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = mix(hashes[row] + (plain.isNull(row) ? SPREAD : codes[row]));
            }
        }
        return hashes;
    }

    /** Returns a flat column that is not nested, and whose rows are equal where those of the given one are. */
    static Column plain(Column column, DataType type) {
        return type.isNested() ? KeyBytes.of(column, type) : column.flat();
    }

    /** Returns the codes of a {@link #plain} column, in an array that may be longer and must not be changed. */
    static long[] of(Column plain) {
        if (plain instanceof LongColumn longs) {
            return longs.offset() == 0 ? longs.array() : longs.toArray();
        }
        long[] codes = new long[plain.size()];
        if (plain instanceof IntColumn ints) {
            for (int row = 0; row < codes.length; row++) {
                codes[row] = ints.get(row);
            }
        } else if (plain instanceof BytesColumn bytes) {
            for (int row = 0; row < codes.length; row++) {
                codes[row] = hash(bytes.data(), bytes.start(row), bytes.end(row));
            }
        } else if (plain instanceof DoubleColumn doubles) {
            Arrays.setAll(codes, row -> of(doubles.get(row)));
        } else if (plain instanceof FloatColumn floats) {
            Arrays.setAll(codes, row -> of(floats.get(row)));
        } else {
            Arrays.setAll(codes, row -> ((BooleanColumn) plain).get(row) ? 1 : 0);
        }
        return codes;
    }

    /** Returns a long that orders as the value does, with one code for all NaNs and one for both zeros. */
    static long of(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static long hash(byte[] data, int start, int end) {
        long hash = SPREAD * (end - start);
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash + (long) LONGS.get(data, at));
        }
        long tail = 0;
        for (; at < end; at++) {
            tail = (tail << 8) | (data[at] & 0xFF);
        }
        return mix(hash + tail);
    }

    static long mix(long value) {
        long mixed = (value ^ (value >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
        return mixed ^ (mixed >>> 32);
    }
}
