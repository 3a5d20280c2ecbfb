package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;

/** A block that waits for a task, in memory or on disk. */
public interface Parcel {
    int rows();

    /** Estimates the memory of the block in the hands of a task, which may have to make its columns flat. */
    long bytes();

    /** Returns the block, which can be read again. */
    Block read();

    /** Lets go of the block, which is not read again. */
    default void drop() {}

    /** Returns the block for the last time, and lets go of it. */
    default Block take() {
        Block block = read();
        drop();
        return block;
    }

    /** Wraps a block that is on its way, and that no stash accounts for. */
    static Parcel of(Block block) {
        return new HeldBlock(block, gone -> {});
    }
}
