package io.reactivedata.internal.spill;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.Scope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Blocks that are kept in memory while there is room, and else in one file. Any number of threads may add and read at
 * once, in any order. It is emptied by {@link #stop}, at the latest when its run ends.
 */
public final class Stash implements Scope.Activity {
    /** The objects around a column's arrays, which outweigh a few rows. */
    private static final int COLUMN_OVERHEAD = 96;

    private final Scope scope;
    private final SpillArea area;
    private final Reservation memory;
    private @Nullable SpillFile file;
    private boolean closed;

    private Stash(String owner, Scope scope, SpillArea area) {
        this.scope = scope;
        this.area = area;
        this.memory = scope.reserve(owner);
    }

    public static Stash open(String owner, Scope scope, SpillArea area) {
        Stash stash = new Stash(owner, scope, area);
        stash.closed = !scope.enter(stash);
        return stash;
    }

    public Parcel add(Block block) {
        InMemory held = new InMemory(block, memory);
        if (memory.hasRoomFor(held.bytes)) {
            memory.take(held.bytes);
            return held;
        }
        ByteBuffer encoded = BlockEncoder.encode(block);
        return new OnDisk(block.schema(), held.rows, Math.max(held.bytes, encoded.limit()), write(encoded));
    }

    private synchronized SpillFile.Extent write(ByteBuffer bytes) {
        try {
            return file().append(bytes);
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    private synchronized SpillFile file() throws IOException {
        if (closed) {
            throw new CancellationException("The rows are no longer wanted");
        }
        if (file == null) {
            file = new SpillFile(area, area.newFile());
        }
        return file;
    }

    /** Returns the memory at once, and deletes the file on a thread that may wait. */
    @Override
    public void stop() {
        memory.close();
        scope.waiterStrand().execute(() -> {
            try {
                closeFile();
            } finally {
                scope.leave(this);
            }
        });
    }

    private synchronized void closeFile() {
        closed = true;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    static final class InMemory implements Parcel {
        private final int rows;
        private final long bytes;
        private final @Nullable Reservation memory;
        private @Nullable Block block;

        InMemory(Block block, @Nullable Reservation memory) {
            this.rows = block.rowCount();
            this.bytes = block.bytes() + COLUMN_OVERHEAD * (block.schema().size() + 1L);
            this.memory = memory;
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

        @Override
        public Block read() {
            return requireNonNull(block, "the block has been taken");
        }

        @Override
        public Block take() {
            Block taken = read();
            block = null;
            if (memory != null) {
                memory.release(bytes);
            }
            return taken;
        }
    }

    private final class OnDisk implements Parcel {
        private final Schema schema;
        private final int rows;
        private final long bytes;
        private final SpillFile.Extent extent;

        OnDisk(Schema schema, int rows, long bytes, SpillFile.Extent extent) {
            this.schema = schema;
            this.rows = rows;
            this.bytes = bytes;
            this.extent = extent;
        }

        @Override
        public int rows() {
            return rows;
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public Block read() {
            try {
                return BlockDecoder.decode(schema, file().read(extent));
            } catch (IOException e) {
                throw area.failure(e);
            }
        }

        @Override
        public Block take() {
            return read();
        }
    }
}
