package io.reactivedata.benchmarks.load;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** What one client has got so far, and when. Times are nanoseconds. */
final class Receipt {
    record Content(long bytes, long checksum) {}

    private final CRC32C checksum = new CRC32C();
    private final long start = System.nanoTime();
    private long latest = start;
    private long bytes;
    private long firstByte;
    private long longestGap;

    void add(ByteBuffer more) {
        long now = System.nanoTime();
        if (bytes == 0) {
            firstByte = now - start;
        } else {
            longestGap = Math.max(longestGap, now - latest);
        }
        latest = now;
        bytes += more.remaining();
        checksum.update(more);
    }

    Content content() {
        return new Content(bytes, checksum.getValue());
    }

    long firstByte() {
        return firstByte;
    }

    long longestGap() {
        return longestGap;
    }
}
