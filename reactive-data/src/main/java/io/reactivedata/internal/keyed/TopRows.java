package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.expr.SortKey;
import io.reactivedata.internal.key.KeyBytes;
import io.reactivedata.internal.key.KeySort;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Drops the rows that cannot be among the first of a sort, because enough rows with lesser keys have been seen by any
 * task. What it keeps depends on timing, but always includes those first rows, and ties stay in their order.
 */
final class TopRows {
    static final int MAX_ROWS = 1 << 20;

    private static final int BYTES_PER_KEY = 32;

    private final List<SortKey> keys;
    private final int rows;
    private final long maxBytes;

    /** The least keys so far, with the greatest of them at the head. */
    private final PriorityQueue<byte[]> least = new PriorityQueue<>((a, b) -> Arrays.compareUnsigned(b, a));

    private long bytes;
    private volatile byte @Nullable [] cutoff;

    TopRows(List<SortKey> keys, int rows, long maxBytes) {
        this.keys = keys;
        this.rows = rows;
        this.maxBytes = maxBytes;
    }

    Block candidates(Block block) {
        BytesColumn rowKeys = KeyBytes.of(block, keys);
        byte[] limit = cutoff;
        int[] kept = IntStream.range(0, block.rowCount())
                .filter(row -> limit == null || KeyBytes.compare(rowKeys, row, limit) <= 0)
                .toArray();
        if (kept.length > rows) {
            int[] order = KeySort.order(rowKeys);
            kept = Arrays.copyOf(order, rows);
        }
        remember(rowKeys, kept);
        return block.take(kept, kept.length);
    }

    /** Keys that would take too much memory are not remembered, which only leaves more rows for the sort. */
    private synchronized void remember(BytesColumn rowKeys, int[] kept) {
        for (int i = 0; i < kept.length && bytes <= maxBytes; i++) {
            least.add(rowKeys.get(kept[i]));
            bytes += rowKeys.length(kept[i]) + BYTES_PER_KEY;
            if (least.size() > rows) {
                bytes -= least.remove().length + BYTES_PER_KEY;
            }
        }
        if (least.size() == rows) {
            cutoff = least.element();
        }
    }
}
