package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.monitor.OperatorMeter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Blocks in one spill file, which is opened for the first of them. Any number of threads may write and read at once. */
final class BlockFile {
    private final SpillArea area;
    private final OperatorMeter meter;
    private volatile @Nullable SpillFile file;
    private boolean closed;

    BlockFile(SpillArea area, OperatorMeter meter) {
        this.area = area;
        this.meter = meter;
    }

    boolean isEmpty() {
        return file == null;
    }

    Parcel write(Block block) {
        SpillFile.Extent extent = append(BlockEncoder.encode(block));
        meter.spilled(extent.length());
        return new Written(block, extent);
    }

    private synchronized SpillFile.Extent append(ByteBuffer bytes) {
        try {
            return open().append(bytes);
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    private synchronized SpillFile open() throws IOException {
        if (closed) {
            throw new CancellationException("The rows are no longer wanted");
        }
        SpillFile open = file;
        if (open == null) {
            open = new SpillFile(area, area.newFile());
            file = open;
        }
        return open;
    }

    /** Deletes the file. */
    synchronized void close() {
        closed = true;
        SpillFile open = file;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            throw area.failure(e);
        }
    }

    private final class Written implements Parcel {
        private final Schema schema;
        private final BlockMetadata metadata;
        private final int rows;
        private final long bytes;

        // The extent's parts, since there may be millions of these.
        private final long position;
        private final int length;
        private final int checksum;

        Written(Block block, SpillFile.Extent extent) {
            this.schema = block.schema();
            this.metadata = block.metadata();
            this.rows = block.rowCount();
            this.bytes = Math.max(Footprint.flat(block), extent.length());
            this.position = extent.position();
            this.length = extent.length();
            this.checksum = extent.checksum();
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
                return BlockDecoder.decode(schema, open().read(new SpillFile.Extent(position, length, checksum)))
                        .withMetadata(metadata);
            } catch (IOException e) {
                throw area.failure(e);
            }
        }
    }
}
