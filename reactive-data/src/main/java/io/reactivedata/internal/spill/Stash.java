package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.internal.flow.Scope;

/** Where blocks wait. Any number of threads may add and read at once, in any order. */
public interface Stash {
    Parcel add(Block block);

    /** Lets go of all the blocks. It may be called more than once. */
    void stop();

    /** Opens a stash that uses memory while there is room, and else one file. It stops with its run, at the latest. */
    static Stash open(String owner, Scope scope, SpillArea area) {
        return SpillingStash.open(owner, scope, area);
    }
}
