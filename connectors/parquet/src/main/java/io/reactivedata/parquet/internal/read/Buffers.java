package io.reactivedata.parquet.internal.read;

import io.reactivedata.parquet.internal.format.LittleEndian;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The page buffers of one task. Large ones are passed on to later tasks, because clearing megabytes for each row group
 * costs as much as decoding some columns. Spare buffers are only weakly held, so they never count against the heap.
 */
final class Buffers {
    private static final int LEAST_SHARED_BYTES = 64 << 10;
    private static final int MOST_SPARES = 64;
    private static final Deque<WeakReference<byte[]>> SPARES = new ArrayDeque<>();

    private final List<byte[]> borrowed = new ArrayList<>();

    /** Returns {@code current} if it has room for {@code size} bytes and the slack, or else one with any contents. */
    byte[] atLeast(int size, byte[] current) {
        int needed = size + LittleEndian.SLACK;
        if (current.length >= needed) {
            return current;
        }
        if (borrowed.remove(current)) {
            offer(current);
        }
        if (needed < LEAST_SHARED_BYTES) {
            return new byte[Math.max(needed, 2 * current.length)];
        }
        byte[] spare = take(needed);
        // Pages of one column differ a little in size.
        byte[] buffer = spare == null ? new byte[needed + Math.min(needed / 8, 1 << 20)] : spare;
        borrowed.add(buffer);
        return buffer;
    }

    void release() {
        borrowed.forEach(Buffers::offer);
        borrowed.clear();
    }

    private static synchronized void offer(byte[] buffer) {
        if (SPARES.size() == MOST_SPARES) {
            SPARES.removeLast();
        }
        SPARES.addFirst(new WeakReference<>(buffer));
    }

    private static synchronized byte @Nullable [] take(int needed) {
        for (Iterator<WeakReference<byte[]>> spares = SPARES.iterator(); spares.hasNext(); ) {
            byte[] spare = spares.next().get();
            if (spare != null && spare.length >= needed && spare.length / 2 <= needed) {
                spares.remove();
                return spare;
            }
        }
        return null;
    }
}
