package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.internal.flow.Reservation;
import java.util.ArrayDeque;
import java.util.Queue;

/** A queue of blocks that are kept in memory while there is room, and else on disk. Used by one thread at a time. */
public final class Spool implements AutoCloseable {
    private final Reservation memory;
    private final SpillArea area;
    private final Queue<Parcel> parcels = new ArrayDeque<>();
    private BlockFile file;

    public Spool(Reservation memory, SpillArea area) {
        this.memory = memory;
        this.area = area;
        this.file = new BlockFile(area, memory.meter());
    }

    public boolean isEmpty() {
        return parcels.isEmpty();
    }

    public void add(Block block) {
        long bytes = block.bytes();
        if (parcels.isEmpty() || memory.hasRoomFor(bytes)) {
            memory.take(bytes);
            parcels.add(new HeldBlock(block, gone -> memory.release(bytes)));
        } else {
            parcels.add(file.write(block));
        }
    }

    public Block remove() {
        Block block = parcels.remove().take();
        if (parcels.isEmpty() && !file.isEmpty()) {
            file.close();
            file = new BlockFile(area, memory.meter());
        }
        return block;
    }

    @Override
    public void close() {
        parcels.clear();
        memory.close();
        file.close();
    }
}
