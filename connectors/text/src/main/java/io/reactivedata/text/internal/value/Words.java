package io.reactivedata.text.internal.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes at a time. The first byte is a word's lowest, and a byte is marked by its highest bit. */
public final class Words {
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final long LOW_BITS = ~HIGH_BITS;
    private static final long ZEROS = repeat('0');
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long at(byte[] data, int index) {
        return (long) LONGS.get(data, index);
    }

    public static long repeat(int value) {
        return (value & 0xFFL) * 0x0101010101010101L;
    }

    /** Marks the bytes in which a word equals a {@linkplain #repeat repeated} byte. */
    public static long matches(long word, long repeated) {
        long difference = word ^ repeated;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** Marks the bytes in which a word equals any of four repeated ASCII bytes. */
    public static long matchesAny(long word, long first, long second, long third, long fourth) {
        long low = word & LOW_BITS;
        long differs = ((low ^ first) + LOW_BITS)
                & ((low ^ second) + LOW_BITS)
                & ((low ^ third) + LOW_BITS)
                & ((low ^ fourth) + LOW_BITS);
        return ~(differs | word | LOW_BITS);
    }

    /** Packs the marks of a word into its lowest eight bits. */
    public static long pack(long marks) {
        return (marks * 0x0002040810204081L) >>> 56;
    }

    /** Returns the index of the first marked byte, or 8. */
    public static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** Returns where the first of either byte is, or {@code to}. */
    public static int indexOfEither(byte[] data, int from, int to, byte one, byte other) {
        long ones = repeat(one);
        long others = repeat(other);
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = at(data, at);
            long marks = matches(word, ones) | matches(word, others);
            if (marks != 0) {
                return at + firstMarked(marks);
            }
        }
        while (at < to && data[at] != one && data[at] != other) {
            at++;
        }
        return at;
    }

    /** Returns the number that the first {@code count} bytes spell, from 1 to 8, or -1 if one is not a digit. */
    static long digits(long word, int count) {
        long pairs = digitPairs(word, count);
        long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
        return pairs < 0 ? -1 : (fours * (1 + (10_000L << 32))) >>> 32;
    }

    /** Like {@link #digits}, but returns four numbers of two digits in 16 bits each, the leading ones lowest. */
    static long digitPairs(long word, int count) {
        long values = (word ^ ZEROS) << (Long.SIZE - Byte.SIZE * count);
        if ((((values + 0x7676767676767676L) | values) & HIGH_BITS) != 0) {
            return -1;
        }
        return ((values * (1 + (10 << 8))) >>> 8) & 0x00FF00FF00FF00FFL;
    }

    /** Returns a word with one byte taken out, and the later ones moved up. */
    static long without(long word, int index) {
        long earlier = (1L << (Byte.SIZE * index)) - 1;
        return (word & earlier) | ((word >>> Byte.SIZE) & ~earlier);
    }
}
