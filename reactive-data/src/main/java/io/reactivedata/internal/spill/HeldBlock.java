package io.reactivedata.internal.spill;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A block that waits in memory, until it is let go of or moved to disk. */
final class HeldBlock implements Parcel {
    private final int rows;
    private final long bytes;
    private final long heldBytes;
    private final Consumer<HeldBlock> onGone;
    private @Nullable Block block;
    private @Nullable Parcel moved;

    /** @param onGone told once, when the block has left memory */
    HeldBlock(Block block, Consumer<HeldBlock> onGone) {
        this.rows = block.rowCount();
        this.bytes = Footprint.flat(block);
        this.heldBytes = Footprint.held(block);
        this.onGone = onGone;
        this.block = block;
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    long heldBytes() {
        return heldBytes;
    }

    @Override
    public synchronized Block read() {
        return moved != null ? moved.read() : requireNonNull(block, "the block has been taken");
    }

    @Override
    public synchronized void drop() {
        if (block != null) {
            block = null;
            onGone.accept(this);
        }
    }

    synchronized void moveTo(BlockFile file) {
        if (block != null) {
            moved = file.write(block);
            drop();
        }
    }
}
