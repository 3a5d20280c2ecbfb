package io.reactivedata.internal.exchange;

import io.reactivedata.block.Block;

/** Decides which partition each row goes to. Many threads use it at once. */
public interface Router {
    int partitions();

    /** Returns the partition of each row. */
    int[] route(Block block);
}
