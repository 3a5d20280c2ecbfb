package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.expr.SortKey;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.key.KeyBytes;
import io.reactivedata.internal.key.KeySort;
import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.internal.spill.Stash;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows that may be among the first of a sort, and drops the others as soon as any task has seen enough rows
 * that come before them. What it keeps depends on timing, but always includes those first rows, and ties stay in order.
 */
final class TopRows {
    static final int MAX_ROWS = 1 << 20;

    /** The tasks share only so many keys of each block. */
    private static final int MARKS_PER_BLOCK = 32;

    private static final int BYTES_PER_MARK = 56;

    /** A place in the order, where rows that tie go by their block, and how many rows up to there it stands for. */
    private static final class Mark {
        final byte[] key;
        final long block;
        final int rows;

        Mark(byte[] key, long block, int rows) {
            this.key = key;
            this.block = block;
            this.rows = rows;
        }

        boolean isBefore(BytesColumn keys, int row, long ofBlock) {
            int order = KeyBytes.compare(keys, row, key);
            return order > 0 || (order == 0 && ofBlock > block);
        }
    }

    private record Kept(Parcel rows, Mark least) {}

    private static final Comparator<Mark> GREATEST_FIRST = Comparator.<Mark, byte[]>comparing(
                    mark -> mark.key, Arrays::compareUnsigned)
            .thenComparingLong(mark -> mark.block)
            .reversed();

    private final List<SortKey> keys;
    private final int wanted;
    private final long maxBytes;
    private final Queue<Mark> marks = new PriorityQueue<>(GREATEST_FIRST);
    private final Queue<Kept> kept = new PriorityQueue<>(Comparator.comparing(Kept::least, GREATEST_FIRST));
    private long markedRows;
    private long markBytes;
    private volatile @Nullable Mark cutoff;

    TopRows(List<SortKey> keys, int wanted, long maxBytes) {
        this.keys = keys;
        this.wanted = wanted;
        this.maxBytes = maxBytes;
    }

    /** Stashes what may be wanted of a block, given its place among all, and returns how many rows those are. */
    int offer(Block block, long place, Stash stash) {
        BytesColumn allKeys = KeyBytes.of(block, keys);
        Mark last = cutoff;
        int[] rows = IntStream.range(0, block.rowCount())
                .filter(row -> last == null || !last.isBefore(allKeys, row, place))
                .toArray();
        if (rows.length == 0) {
            return 0;
        }
        Block candidates = block.take(rows, rows.length);
        BytesColumn rowKeys = rows.length == block.rowCount() ? allKeys : KeyBytes.of(candidates, keys);
        int[] order = KeySort.order(rowKeys);
        int count = Math.min(wanted, order.length);
        int step = Math.floorDiv(count - 1, MARKS_PER_BLOCK) + 1;
        List<Mark> newMarks = IntStream.iterate(count, end -> end > 0, end -> end - step)
                .mapToObj(end -> new Mark(rowKeys.get(order[end - 1]), place, Math.min(step, end)))
                .toList();
        Parcel parcel = stash.add(candidates.take(order, count));
        remember(new Kept(parcel, new Mark(rowKeys.get(order[0]), place, 0)), newMarks);
        return count;
    }

    /** Marks that would take too much memory are not remembered, which only leaves more rows for the sort. */
    private synchronized void remember(Kept rows, List<Mark> newMarks) {
        kept.add(rows);
        if (markBytes <= maxBytes) {
            marks.addAll(newMarks);
            newMarks.forEach(mark -> count(mark, 1));
        }
        if (markedRows < wanted) {
            return;
        }
        while (markedRows - marks.element().rows >= wanted) {
            count(marks.remove(), -1);
        }
        cutoff = marks.element();
        while (GREATEST_FIRST.compare(kept.element().least, marks.element()) < 0) {
            kept.remove().rows.drop();
        }
    }

    private void count(Mark mark, long sign) {
        markedRows += sign * mark.rows;
        markBytes += sign * (mark.key.length + BYTES_PER_MARK);
    }

    synchronized Partition rows() {
        return Partition.of(kept.stream()
                .sorted(Comparator.comparingLong(rows -> rows.least.block))
                .map(Kept::rows)
                .toList());
    }
}
