package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;

/** A block that waits for a task, in memory or on disk. */
public interface Parcel {
    int rows();

    /** Estimates the memory of the block, once it has been read. */
    long bytes();

    /** Returns the block, which can be read again. */
    Block read();

    /** Returns the block for the last time, and lets go of it. */
    Block take();

    /** Wraps a block that is on its way, and that no stash accounts for. */
    static Parcel of(Block block) {
        return new Stash.InMemory(block, null);
    }
}
