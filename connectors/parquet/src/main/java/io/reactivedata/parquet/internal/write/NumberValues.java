package io.reactivedata.parquet.internal.write;

import io.reactivedata.parquet.internal.format.Float16;
import io.reactivedata.parquet.internal.format.LeafType;
import io.reactivedata.parquet.internal.format.LeafType.Meaning;
import io.reactivedata.parquet.internal.format.LittleEndian;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.parquet.format.Type;

/** Values of at most eight bytes, booleans among them, each held as the bits of a long. */
final class NumberValues implements ChunkValues {
    /** With fewer repeats than this, a codec does about as well as a dictionary. */
    private static final int LEAST_REPEATS = 5;

    private final LeafType type;
    private final int width;
    private final long[] bits;
    private final int count;

    /** The bits of infinity, or 0 for integers. */
    private final long infinity;

    /** The bits below a floating-point number's sign, or 0 for integers. */
    private final long magnitude;

    private final long unsignedBias;

    /** Takes bits that are extended by their sign, unless they are unsigned. */
    NumberValues(LeafType type, long[] bits, int count) {
        this.type = type;
        this.width = Math.max(1, type.width());
        this.bits = bits;
        this.count = count;
        this.infinity = switch (type.physical()) {
            case DOUBLE -> Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
            case FLOAT -> Float.floatToRawIntBits(Float.POSITIVE_INFINITY);
            case FIXED_LEN_BYTE_ARRAY -> Float16.toBits(Float.POSITIVE_INFINITY);
            default -> 0;
        };
        this.magnitude = infinity == 0 ? 0 : -1L >>> (Long.SIZE + 1 - Byte.SIZE * width);
        this.unsignedBias = type.meaning() == Meaning.UNSIGNED_64 ? Long.MIN_VALUE : 0;
    }

    @Override
    public int fitting(int from, int most, int bytes) {
        return Math.min(most, bytes / width);
    }

    @Override
    public int writeDictionary(int[] ids, PageBuffer out) {
        if (type.physical() == Type.BOOLEAN) {
            return 0;
        }
        int most = Math.min(count / LEAST_REPEATS, DictionaryPolicy.MAX_BYTES / width);
        NumberDictionary dictionary = new NumberDictionary(count);
        DictionaryPolicy policy = new DictionaryPolicy(count, most, value -> dictionary.contains(bits[value]));
        for (int from = 0; from < count; from += DictionaryPolicy.STEP) {
            int to = Math.min(count, from + DictionaryPolicy.STEP);
            dictionary.assignIds(bits, from, to, ids);
            if (policy.givesUp(dictionary.size(), to)) {
                return 0;
            }
        }
        write(dictionary.entries(), 0, dictionary.size(), out);
        return dictionary.size();
    }

    @Override
    public void writePlain(int from, int to, PageBuffer out) {
        if (type.physical() != Type.BOOLEAN) {
            write(bits, from, to, out);
            return;
        }
        for (int first = from; first < to; first += Long.SIZE) {
            int length = Math.min(Long.SIZE, to - first);
            long word = 0;
            for (int i = 0; i < length; i++) {
                word |= bits[first + i] << i;
            }
            out.writeFixed(word, (length + 7) / Byte.SIZE);
        }
    }

    private void write(long[] values, int from, int to, PageBuffer out) {
        int length = (to - from) * width;
        int at = out.claim(length);
        byte[] bytes = out.array();
        if (width == Long.BYTES) {
            LittleEndian.view(bytes, at, length).asLongBuffer().put(values, from, to - from);
            return;
        }
        for (int i = from; i < to; i++, at += width) {
            LittleEndian.putInt(bytes, at, (int) values[i]);
        }
    }

    @Override
    public Bounds bounds(int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            long key = key(bits[i]);
            if (key < min) {
                min = key;
            }
            if (key > max) {
                max = key;
            }
        }
        long nans = 0;
        if (infinity != 0) {
            nans = max > infinity || min < ~infinity ? countNans(from, to) : 0;
            // The format asks for bounds that cover both zeros. Their keys are -1 and 0.
            min = min == 0 ? -1 : min;
            max = max == -1 ? 0 : max;
        }
        return new Bounds(LittleEndian.toBytes(key(min), width), LittleEndian.toBytes(key(max), width), nans);
    }

    private long countNans(int from, int to) {
        return Arrays.stream(bits, from, to)
                .filter(value -> (value & magnitude) > infinity)
                .count();
    }

    /** Maps bits to a long that sorts as their value does, and back. */
    private long key(long value) {
        return value ^ ((value >> 63) & magnitude) ^ unsignedBias;
    }

    @Override
    public Comparator<byte[]> order() {
        int unused = type.meaning() == Meaning.UNSIGNED_32 ? 0 : Long.SIZE - Byte.SIZE * width;
        return Comparator.comparingLong(stored ->
                key((LittleEndian.getLong(Arrays.copyOf(stored, Long.BYTES), 0) << unused) >> unused));
    }
}
