package io.reactivedata.s3;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The bytes of one part until it is sent. One thread uses it at a time. */
final class PartBuffer {
    private final Pages pool;
    private final List<Pages.Page> pages = new ArrayList<>();
    private long size;

    PartBuffer(Pages pool) {
        this.pool = pool;
    }

    long size() {
        return size;
    }

    /** Takes bytes until there are no more or the part is full, and returns how many. */
    int take(ByteBuffer bytes, long fullSize) throws IOException {
        int start = bytes.position();
        while (bytes.hasRemaining() && size < fullSize) {
            int used = (int) (size % Pages.PAGE_BYTES);
            if (used == 0) {
                pages.add(pool.take());
            }
            int count = Math.min(bytes.remaining(), Pages.PAGE_BYTES - used);
            pages.get(pages.size() - 1).write(used, bytes.slice(bytes.position(), count));
            bytes.position(bytes.position() + count);
            size += count;
        }
        return bytes.position() - start;
    }

    /** Returns the bytes on the heap. They then count as being sent, and no longer as pages. */
    ByteBuffer[] load() throws IOException {
        ByteBuffer[] loaded = new ByteBuffer[pages.size()];
        for (int i = 0; i < loaded.length; i++) {
            loaded[i] = pages.get(i).read((int) Math.min(Pages.PAGE_BYTES, size - (long) i * Pages.PAGE_BYTES));
        }
        free();
        return loaded;
    }

    void free() {
        pages.forEach(pool::free);
        pages.clear();
    }
}
