package io.reactivedata.internal.exchange;

import io.reactivedata.block.Block;

/** Sends all rows to one partition, as if they had the same key. */
public record GatherRouter() implements Router {
    @Override
    public int partitions() {
        return 1;
    }

    @Override
    public boolean hasOneKey(int partition) {
        return true;
    }

    @Override
    public int[] route(Block block) {
        return new int[block.rowCount()];
    }
}
