package io.reactivedata.internal.exchange;

import io.reactivedata.block.Block;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** A map side that decides which partition each row goes to. */
public interface Router extends MapSide {
    /** Returns the partition of each row. */
    int[] route(Block block);

    /** Tells whether all rows of a partition are known to have the same key. */
    default boolean hasOneKey(int partition) {
        return false;
    }

    @Override
    default void deal(Block block, ObjIntConsumer<Block> toPartition) {
        int[] targets = route(block);
        int[] counts = new int[partitions()];
        for (int target : targets) {
            counts[target]++;
        }
        int[][] rows = new int[counts.length][];
        Arrays.setAll(rows, target -> new int[counts[target]]);
        for (int row = targets.length - 1; row >= 0; row--) {
            rows[targets[row]][--counts[targets[row]]] = row;
        }
        for (int target = 0; target < rows.length; target++) {
            if (rows[target].length > 0) {
                toPartition.accept(block.take(rows[target], rows[target].length), target);
            }
        }
    }
}
