package io.reactivedata.internal.exchange;

import io.reactivedata.block.Block;
import io.reactivedata.internal.key.KeyCodes;
import java.util.function.UnaryOperator;

/**
 * Sends rows with equal keys to the same partition.
 *
 * @param depth how often the rows have been partitioned before, so that this time parts them differently
 */
public record HashRouter(UnaryOperator<Block> keys, int depth) implements Router {
    private static final int BITS = 6;

    @Override
    public int partitions() {
        return 1 << BITS;
    }

    @Override
    public int[] route(Block block) {
        long[] hashes = KeyCodes.hashes(keys.apply(block), depth);
        int[] targets = new int[hashes.length];
        for (int row = 0; row < targets.length; row++) {
            targets[row] = (int) (hashes[row] >>> (Long.SIZE - BITS));
        }
        return targets;
    }
}
