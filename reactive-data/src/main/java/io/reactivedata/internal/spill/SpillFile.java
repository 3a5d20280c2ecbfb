package io.reactivedata.internal.spill;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/** Byte sequences on disk, each checked against its checksum when it is read back. Only reads may overlap other calls. */
final class SpillFile implements Closeable {
    /** The JDK copies through a direct buffer of the size of each transfer, and keeps that for the thread. */
    private static final int TRANSFER_BYTES = 1 << 18;

    record Extent(long position, int length, int checksum) {}

    private final SpillArea area;
    private final FileChannel channel;
    private long size;

    SpillFile(SpillArea area, FileChannel channel) {
        this.area = area;
        this.channel = channel;
    }

    Extent append(ByteBuffer bytes) throws IOException {
        Extent extent = new Extent(size, bytes.limit(), checksum(bytes));
        area.claim(extent.length);
        size += extent.length;
        for (int done = 0; done < extent.length; ) {
            done += channel.write(window(bytes, done), extent.position + done);
        }
        return extent;
    }

    ByteBuffer read(Extent extent) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(extent.length);
        for (int done = 0; done < extent.length; ) {
            int count = channel.read(window(bytes, done), extent.position + done);
            if (count < 0) {
                throw new IOException("a spill file has been cut short");
            }
            done += count;
        }
        if (checksum(bytes) != extent.checksum) {
            throw new IOException("a spilled block does not match its checksum");
        }
        return bytes;
    }

    private static ByteBuffer window(ByteBuffer bytes, int from) {
        return bytes.slice(from, Math.min(TRANSFER_BYTES, bytes.limit() - from));
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.duplicate());
        return (int) crc.getValue();
    }

    @Override
    public void close() throws IOException {
        area.release(size);
        size = 0;
        channel.close();
    }
}
