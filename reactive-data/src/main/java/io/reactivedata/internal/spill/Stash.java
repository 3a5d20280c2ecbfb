package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.internal.flow.Scope;
import org.jspecify.annotations.Nullable;

/** Where blocks wait. Any number of threads may add and read at once, in any order. */
public interface Stash {
    Parcel add(Block block);

    /** Adds a block only if it can stay in memory, and else returns null. It never waits for the disk. */
    @Nullable
    Parcel addIfRoom(Block block);

    /** Starts to move the blocks that are in memory to disk. */
    void park();

    /** Lets go of all the blocks. It may be called more than once. */
    void stop();

    /** Opens a stash that uses memory while there is room, and else one file. It stops with its run, at the latest. */
    static Stash open(String owner, Scope scope, SpillArea area) {
        return SpillingStash.open(owner, scope, area);
    }
}
