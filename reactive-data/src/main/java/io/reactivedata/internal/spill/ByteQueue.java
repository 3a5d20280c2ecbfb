package io.reactivedata.internal.spill;

import static java.util.Objects.requireNonNull;

import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.Scope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Buffers in order, the older of which may be in a file that lasts until they are taken. It is for one thread at a time. */
final class ByteQueue {
    private final Scope scope;
    private final SpillArea area;
    private final Reservation memory;
    private final Queue<SpillFile.Extent> onDisk = new ArrayDeque<>();
    private final Queue<ByteBuffer> inMemory = new ArrayDeque<>();
    private @Nullable SpillFile file;
    private long bytes;

    ByteQueue(Scope scope, SpillArea area) {
        this.scope = scope;
        this.area = area;
        this.memory = scope.reserve("unsent bytes");
    }

    boolean isEmpty() {
        return onDisk.isEmpty() && inMemory.isEmpty();
    }

    long bytes() {
        return bytes;
    }

    void add(ByteBuffer buffer) {
        inMemory.add(buffer);
        memory.take(buffer.remaining());
        bytes += buffer.remaining();
    }

    ByteBuffer remove() {
        ByteBuffer first;
        if (onDisk.isEmpty()) {
            first = inMemory.remove();
            memory.release(first.remaining());
        } else {
            first = read(onDisk.remove());
        }
        bytes -= first.remaining();
        return first;
    }

    private ByteBuffer read(SpillFile.Extent extent) {
        try {
            ByteBuffer buffer = requireNonNull(file).read(extent);
            if (onDisk.isEmpty()) {
                deleteFile();
            }
            return buffer;
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    /** Moves all to disk. If that fails, the rest is still in memory. */
    void spill() {
        try {
            for (ByteBuffer next; (next = inMemory.peek()) != null; inMemory.remove()) {
                if (file == null) {
                    file = new SpillFile(area, area.newFile());
                }
                onDisk.add(file.append(next.slice()));
                memory.release(next.remaining());
                scope.meter().spilled(next.remaining());
            }
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    void close() {
        inMemory.clear();
        onDisk.clear();
        memory.close();
        try {
            deleteFile();
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    private void deleteFile() throws IOException {
        SpillFile open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }
}
