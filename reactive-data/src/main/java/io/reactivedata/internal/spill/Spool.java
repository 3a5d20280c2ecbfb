package io.reactivedata.internal.spill;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.flow.Reservation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A queue of blocks that are kept in memory while there is room, and else on disk. Used by one thread at a time. */
public final class Spool implements AutoCloseable {
    private sealed interface Entry {}

    private record InMemory(Block block, long bytes) implements Entry {}

    private record OnDisk(Schema schema, BlockMetadata metadata, SpillFile.Extent extent) implements Entry {}

    private final Reservation memory;
    private final SpillArea area;
    private final Queue<Entry> entries = new ArrayDeque<>();
    private @Nullable SpillFile file;

    public Spool(Reservation memory, SpillArea area) {
        this.memory = memory;
        this.area = area;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public void add(Block block) {
        long bytes = block.bytes();
        if (entries.isEmpty() || memory.hasRoomFor(bytes)) {
            memory.take(bytes);
            entries.add(new InMemory(block, bytes));
            return;
        }
        try {
            if (file == null) {
                file = new SpillFile(area, area.newFile());
            }
            entries.add(new OnDisk(block.schema(), block.metadata(), file.append(BlockEncoder.encode(block))));
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    public Block remove() {
        Entry entry = entries.remove();
        Block block;
        if (entry instanceof InMemory held) {
            memory.release(held.bytes);
            block = held.block;
        } else {
            block = load((OnDisk) entry);
        }
        if (entries.isEmpty()) {
            closeFile();
        }
        return block;
    }

    private Block load(OnDisk spilled) {
        try {
            ByteBuffer bytes = requireNonNull(file).read(spilled.extent);
            return BlockDecoder.decode(spilled.schema, bytes).withMetadata(spilled.metadata);
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    @Override
    public void close() {
        entries.clear();
        memory.close();
        closeFile();
    }

    private void closeFile() {
        SpillFile open = file;
        file = null;
        if (open != null) {
            try {
                open.close();
            } catch (IOException e) {
                throw area.failure(e);
            }
        }
    }
}
