package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A stash for the few blocks that are being gathered for a task. They stay in memory, whatever the budget says, unless
 * the run is parked or braked. Adding one never blocks, and the file lasts only until its blocks have been taken.
 */
public final class Tray implements Stash, Scope.Activity, Scope.Parkable {
    private final Scope scope;
    private final SpillArea area;
    private final Strand waiter;
    private final Set<HeldBlock> inMemory = ConcurrentHashMap.newKeySet();

    // These belong to the waiter.
    private final Set<HeldBlock> onDisk = new HashSet<>();
    private BlockFile file;
    private boolean stopped;

    private Tray(Scope scope, SpillArea area) {
        this.scope = scope;
        this.area = area;
        this.waiter = scope.waiterStrand();
        this.file = new BlockFile(area, scope.meter());
    }

    public static Stash open(Scope scope, SpillArea area) {
        Tray tray = new Tray(scope, area);
        if (scope.enter(tray)) {
            scope.parkables().add(tray);
        } else {
            tray.stop();
        }
        return tray;
    }

    @Override
    public Parcel add(Block block) {
        HeldBlock held = new HeldBlock(block, gone -> {});
        inMemory.add(held);
        if (scope.brake().isEngaged()) {
            park();
        }
        return new OnTray(held);
    }

    @Override
    public Parcel addIfRoom(Block block) {
        return add(block);
    }

    @Override
    public void park() {
        waiter.execute(() -> {
            try {
                for (HeldBlock held : List.copyOf(inMemory)) {
                    if (!stopped && inMemory.remove(held)) {
                        onDisk.add(held);
                        held.moveTo(file);
                    }
                }
            } catch (DataException noRoomOnDisk) {
                // The run has had room for these blocks so far, and need not fail for the sake of others.
            }
        });
    }

    private void forget(HeldBlock taken) {
        if (!inMemory.remove(taken)) {
            waiter.execute(() -> {
                if (onDisk.remove(taken) && onDisk.isEmpty()) {
                    file.close();
                    file = new BlockFile(area, scope.meter());
                }
            });
        }
    }

    @Override
    public void stop() {
        scope.parkables().remove(this);
        waiter.execute(() -> {
            stopped = true;
            inMemory.clear();
            onDisk.clear();
            try {
                file.close();
            } finally {
                scope.leave(this);
            }
        });
    }

    private final class OnTray implements Parcel {
        private final HeldBlock held;

        OnTray(HeldBlock held) {
            this.held = held;
        }

        @Override
        public int rows() {
            return held.rows();
        }

        @Override
        public long bytes() {
            return held.heldBytes();
        }

        @Override
        public Block read() {
            return held.read();
        }

        @Override
        public void drop() {
            held.drop();
            forget(held);
        }
    }
}
