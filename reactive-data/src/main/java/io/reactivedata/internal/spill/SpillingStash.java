package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps blocks in memory while there is room, and else in one file. When its run is parked, all go to the file. */
final class SpillingStash implements Stash, Scope.Activity, Scope.Parkable {
    private final Scope scope;
    private final Reservation memory;
    private final BlockFile file;
    private final Strand waiter;
    private final Set<HeldBlock> inMemory = ConcurrentHashMap.newKeySet();
    private volatile boolean stopped;

    private SpillingStash(String owner, Scope scope, SpillArea area) {
        this.scope = scope;
        this.memory = scope.reserve(owner);
        this.file = new BlockFile(area, scope.meter());
        this.waiter = scope.waiterStrand();
    }

    static Stash open(String owner, Scope scope, SpillArea area) {
        SpillingStash stash = new SpillingStash(owner, scope, area);
        if (scope.enter(stash)) {
            scope.parkables().add(stash);
        } else {
            stash.file.close();
        }
        return stash;
    }

    @Override
    public Parcel add(Block block) {
        Parcel held = addIfRoom(block);
        return held != null ? held : file.write(block);
    }

    @Override
    public @Nullable Parcel addIfRoom(Block block) {
        if (!memory.hasRoomFor(Footprint.held(block))) {
            return null;
        }
        HeldBlock held = new HeldBlock(file.isEmpty() ? block : copyOf(block), this::forget);
        memory.take(held.heldBytes());
        inMemory.add(held);
        return held;
    }

    /** A block is charged for only its share of the arrays behind it, so it must not keep those of spilled ones alive. */
    private static Block copyOf(Block block) {
        return BlockDecoder.decode(block.schema(), BlockEncoder.encode(block)).withMetadata(block.metadata());
    }

    private void forget(HeldBlock gone) {
        inMemory.remove(gone);
        memory.release(gone.heldBytes());
    }

    @Override
    public void park() {
        waiter.execute(() -> {
            try {
                inMemory.stream().takeWhile(held -> !stopped).forEach(held -> held.moveTo(file));
            } catch (DataException noRoomOnDisk) {
                // The run has had room for these blocks so far, and need not fail for the sake of others.
            }
        });
    }

    /** Returns the memory at once, and deletes the file on a thread that may wait. */
    @Override
    public void stop() {
        stopped = true;
        scope.parkables().remove(this);
        inMemory.clear();
        memory.close();
        waiter.execute(() -> {
            try {
                file.close();
            } finally {
                scope.leave(this);
            }
        });
    }
}
