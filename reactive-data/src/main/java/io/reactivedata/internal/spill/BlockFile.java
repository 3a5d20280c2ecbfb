package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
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
        long bytes = Math.max(Footprint.flat(block), extent.length());
        return new Receipt(this, extent, block.schema(), block.metadata(), block.rowCount(), bytes);
    }

    ByteBuffer read(SpillFile.Extent extent) {
        try {
            return open().read(extent);
        } catch (IOException e) {
            throw area.failure(e);
        }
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
}
