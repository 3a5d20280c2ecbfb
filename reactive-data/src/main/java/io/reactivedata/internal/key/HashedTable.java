package io.reactivedata.internal.key;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A table of any values, by open addressing. It starts small enough for the cache, and grows at most once. */
final class HashedTable extends ValueTable {
    private static final int FIRST_CAPACITY = 256;

    /** The column, if its codes are only hashes. */
    private final @Nullable BytesColumn hashed;

    /** One more than an id, or 0 where free. */
    private int[] slots = {};

    private long[] codes = {};
    private int[] firstRows = {};
    private int shift;

    HashedTable(Column plain, long[] rowCodes) {
        super(plain.size());
        hashed = plain instanceof BytesColumn bytes ? bytes : null;
        resize(Math.min(FIRST_CAPACITY, ids.length));
        for (int row = 0; row < ids.length; row++) {
            if (size == codes.length) {
                resize(ids.length);
            }
            ids[row] = plain.isNull(row) ? idForNull() : add(rowCodes[row], plain, row);
        }
    }

    private int add(long code, Column plain, int row) {
        int slot = slotOf(code, plain, row);
        if (slots[slot] == 0) {
            codes[size] = code;
            if (hashed != null) {
                firstRows[size] = row;
            }
            slots[slot] = ++size;
        }
        return slots[slot] - 1;
    }

    @Override
    int[] find(Column plain) {
        long[] rowCodes = KeyCodes.of(plain);
        int[] found = atHome(rowCodes, plain.size());
        for (int row = 0; row < found.length; row++) {
            if (plain.isNull(row)) {
                found[row] = KeyTable.ABSENT;
            } else if (found[row] != KeyTable.ABSENT && !holds(found[row], rowCodes[row], plain, row)) {
                found[row] = find(rowCodes[row], plain, row);
            }
        }
        return found;
    }

    /** Returns the id in each code's first slot. With no branch between them, the loads wait for memory together. */
    private int[] atHome(long[] rowCodes, int rows) {
        int[] found = new int[rows];
        for (int row = 0; row < found.length; row++) {
            found[row] = slots[home(rowCodes[row])] - 1;
        }
        return found;
    }

    @Override
    int find(long code, Column plain, int row) {
        return slots[slotOf(code, plain, row)] - 1;
    }

    /** Returns the slot that holds a value, or else the free one that would. */
    private int slotOf(long code, Column plain, int row) {
        int slot = home(code);
        while (slots[slot] != 0 && !holds(slots[slot] - 1, code, plain, row)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private int home(long code) {
        return (int) (KeyCodes.mix(code) >>> shift);
    }

    private boolean holds(int id, long code, Column plain, int row) {
        return codes[id] == code && (hashed == null || equal(hashed, firstRows[id], (BytesColumn) plain, row));
    }

    private static boolean equal(BytesColumn a, int rowOfA, BytesColumn b, int rowOfB) {
        return Arrays.equals(a.data(), a.start(rowOfA), a.end(rowOfA), b.data(), b.start(rowOfB), b.end(rowOfB));
    }

    private void resize(int capacity) {
        // At least twice as many slots as values, so that searches stay short.
        shift = Long.numberOfLeadingZeros(Math.max(1, 2L * capacity - 1));
        slots = new int[1 << (Long.SIZE - shift)];
        codes = Arrays.copyOf(codes, capacity);
        firstRows = Arrays.copyOf(firstRows, hashed == null ? 0 : capacity);
        for (int id = 0; id < size; id++) {
            if (id != nullId) {
                int slot = home(codes[id]);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = id + 1;
            }
        }
    }
}
