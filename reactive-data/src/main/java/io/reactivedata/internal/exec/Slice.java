package io.reactivedata.internal.exec;

import io.reactivedata.block.Block;
import io.reactivedata.internal.checkpoint.CheckpointSettings;
import java.util.concurrent.TimeUnit;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.scheduler.Schedulers;

/** The rows that a job reads between two checkpoints. It ends at a limit on their number, their size or their age. */
final class Slice {
    private final CheckpointSettings limits;
    private final Runnable onEnd;
    private final Disposable.Swap timer = Disposables.swap();
    private long rows;
    private long bytes;
    private volatile boolean ended;

    Slice(CheckpointSettings limits, Runnable onEnd) {
        this.limits = limits;
        this.onEnd = onEnd;
    }

    /** Takes as many of a block's first rows as still fit, up to a number, and returns how many those are. */
    int admit(Block block, int most) {
        int count;
        boolean full;
        synchronized (this) {
            if (ended || isFull()) {
                return 0;
            }
            // The clock starts with the first row, so that no checkpoint is empty.
            if (rows == 0) {
                timer.update(Schedulers.parallel()
                        .schedule(this::end, limits.interval().toMillis(), TimeUnit.MILLISECONDS));
            }
            long rowBytes = Math.max(1, block.bytes() / block.rowCount());
            count = (int) Math.min(most, Math.min(limits.rows() - rows, (limits.bytes() - bytes - 1) / rowBytes + 1));
            rows += count;
            bytes += count * rowBytes;
            full = isFull();
        }
        if (full) {
            end();
        }
        return count;
    }

    private boolean isFull() {
        return rows >= limits.rows() || bytes >= limits.bytes();
    }

    boolean hasEnded() {
        return ended;
    }

    void end() {
        ended = true;
        timer.dispose();
        onEnd.run();
    }
}
