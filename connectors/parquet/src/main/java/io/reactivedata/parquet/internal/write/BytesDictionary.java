package io.reactivedata.parquet.internal.write;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.parquet.internal.format.LittleEndian;
import java.util.Arrays;

/** Gives byte sequences dense ids in the order in which they first appear. */
final class BytesDictionary {
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private final PageBuffer data = new PageBuffer();

    /** Open addressing. A slot holds an id plus one, or 0. */
    private int[] slots = new int[1024];

    private long[] fingerprints = new long[slots.length / 4];
    private int[] offsets = new int[fingerprints.length + 1];
    private int size;

    int size() {
        return size;
    }

    int bytes() {
        return data.size() + size * Integer.BYTES;
    }

    BytesColumn entries() {
        return new BytesColumn(data.array(), offsets, size, Validity.ALL);
    }

    boolean contains(BytesColumn values, int row) {
        return slots[find(values, row, fingerprint(values.data(), values.start(row), values.end(row)))] != 0;
    }

    int idOf(BytesColumn values, int row) {
        long fingerprint = fingerprint(values.data(), values.start(row), values.end(row));
        int slot = find(values, row, fingerprint);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        data.write(values.data(), values.start(row), values.length(row));
        return add(fingerprint, slot);
    }

    private int find(BytesColumn values, int row, long fingerprint) {
        for (int slot = home(fingerprint); ; slot = (slot + 1) & (slots.length - 1)) {
            int id = slots[slot] - 1;
            if (id < 0 || (fingerprints[id] == fingerprint && (fingerprint >= 0 || holds(id, values, row)))) {
                return slot;
            }
        }
    }

    private boolean holds(int id, BytesColumn values, int row) {
        return Arrays.equals(
                values.data(), values.start(row), values.end(row), data.array(), offsets[id], offsets[id + 1]);
    }

    /** Up to seven bytes are their own fingerprint, along with their length. Those of longer values are negative. */
    private static long fingerprint(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length < Long.BYTES) {
            return ByteValues.firstWord(bytes, from, to) | ((long) length << 56);
        }
        long hash = length;
        for (int i = from; i < to - Long.BYTES; i += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ LittleEndian.getLong(bytes, i)) * GOLDEN_RATIO, 29);
        }
        return Long.rotateLeft((hash ^ LittleEndian.getLong(bytes, to - Long.BYTES)) * GOLDEN_RATIO, 29)
                | Long.MIN_VALUE;
    }

    private int home(long fingerprint) {
        return (int) ((fingerprint * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(slots.length - 1));
    }

    private int add(long fingerprint, int slot) {
        fingerprints[size] = fingerprint;
        slots[slot] = ++size;
        offsets[size] = data.size();
        if (size == fingerprints.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        fingerprints = Arrays.copyOf(fingerprints, 2 * size);
        offsets = Arrays.copyOf(offsets, 2 * size + 1);
        slots = new int[2 * slots.length];
        for (int id = 0; id < size; id++) {
            int slot = home(fingerprints[id]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = id + 1;
        }
    }
}
