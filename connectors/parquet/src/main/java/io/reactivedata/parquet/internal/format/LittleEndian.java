package io.reactivedata.parquet.internal.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Numbers at any position of a byte array. */
public final class LittleEndian {
    /** The bytes to leave spare at the end of a buffer, so that its last values too can be reached as whole words. */
    public static final int SLACK = 64;

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static int getInt(byte[] bytes, int at) {
        return (int) INT.get(bytes, at);
    }

    public static long getLong(byte[] bytes, int at) {
        return (long) LONG.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INT.set(bytes, at, value);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONG.set(bytes, at, value);
    }

    /**
     * Copies bytes, and perhaps more after them: both arrays need {@link #SLACK}. A copy of fixed length has no branches,
     * which short values of mixed lengths would mispredict.
     */
    public static void copyWithSlack(byte[] source, int from, byte[] target, int at, int length) {
        System.arraycopy(source, from, target, at, Math.max(length, SLACK));
    }

    public static ByteBuffer view(byte[] bytes, int from, int length) {
        return ByteBuffer.wrap(bytes, from, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the low {@code length} bytes of a number. */
    public static byte[] toBytes(long value, int length) {
        byte[] bytes = new byte[Long.BYTES];
        putLong(bytes, 0, value);
        return Arrays.copyOf(bytes, length);
    }

    /** Returns the bits that it takes to write the numbers from 0 to {@code max}. */
    public static int bitWidth(int max) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(max);
    }
}
