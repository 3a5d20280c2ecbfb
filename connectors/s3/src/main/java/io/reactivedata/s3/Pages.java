package io.reactivedata.s3;

import static java.util.Objects.requireNonNull;

import io.reactivedata.connector.RunScope;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Pages of bytes on the heap, and past a budget in one temporary file. S3 takes no small parts, so a write with many
 * partitions has to keep megabytes for each.
 */
final class Pages {
    static final int PAGE_BYTES = 64 << 10;

    private final Deque<Long> freeOnDisk = new ArrayDeque<>();
    private final RunScope run = RunScope.current();
    private long heapLeft;
    private long diskBytes;
    private @Nullable FileChannel disk;

    /** A page is either an array, or a place in the file. */
    final class Page {
        private final byte @Nullable [] array;
        private final long offset;

        private Page(byte @Nullable [] array, long offset) {
            this.array = array;
            this.offset = offset;
        }

        void write(int at, ByteBuffer bytes) throws IOException {
            if (array != null) {
                bytes.get(array, at, bytes.remaining());
            }
            for (long next = offset + at; bytes.hasRemaining(); ) {
                next += disk().write(bytes, next);
            }
        }

        ByteBuffer read(int length) throws IOException {
            if (array != null) {
                return ByteBuffer.wrap(array, 0, length).slice();
            }
            ByteBuffer bytes = ByteBuffer.allocate(length);
            while (bytes.hasRemaining()) {
                if (disk().read(bytes, offset + bytes.position()) < 0) {
                    throw new EOFException("a temporary file was cut short");
                }
            }
            return bytes.flip();
        }
    }

    Pages(long heapBytes) {
        this.heapLeft = heapBytes;
    }

    synchronized Page take() throws IOException {
        if (heapLeft >= PAGE_BYTES) {
            heapLeft -= PAGE_BYTES;
            return new Page(new byte[PAGE_BYTES], 0);
        }
        if (disk == null) {
            disk = run.newTemporaryFile();
        }
        if (freeOnDisk.isEmpty()) {
            freeOnDisk.add(diskBytes);
            diskBytes += PAGE_BYTES;
        }
        return new Page(null, freeOnDisk.remove());
    }

    synchronized void free(Page page) {
        if (page.array == null) {
            freeOnDisk.add(page.offset);
        } else {
            heapLeft += PAGE_BYTES;
        }
    }

    private synchronized FileChannel disk() {
        return requireNonNull(disk);
    }

    synchronized void close() {
        try {
            if (disk != null) {
                disk.close();
            }
        } catch (IOException e) {
            System.getLogger(Pages.class.getName()).log(System.Logger.Level.DEBUG, "Cannot close a temporary file", e);
        }
    }
}
