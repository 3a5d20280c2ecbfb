package io.reactivedata.internal.job;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Operators;
import reactor.core.scheduler.Schedulers;

/**
 * The input of one epoch, or between two checkpoints. It ends at a limit on its rows, on their size, or on the time since
 * it took the first, so that none is empty.
 */
final class Slice {
    private final Cadence limits;
    private final Duration interval;
    private final Runnable onEnd;
    private final Disposable.Swap timer = Disposables.swap();
    private long rows;
    private long bytes;
    private volatile boolean ended;

    Slice(Cadence limits, Duration defaultInterval, Runnable onEnd) {
        this.limits = limits;
        this.interval = limits.intervalOr(defaultInterval);
        this.onEnd = onEnd;
    }

    /** Takes as many of some rows as still fit, and returns how many those are. */
    int admitUpTo(int most, long rowBytes) {
        int count;
        synchronized (this) {
            long room = Math.min(limits.rows() - rows, (limits.bytesOn(1) - bytes - 1) / rowBytes + 1);
            count = isOpen() ? (int) Math.min(most, room) : 0;
            add(count, count * rowBytes);
        }
        endIfFull();
        return count;
    }

    /** Takes rows that cannot be parted, whatever their size, unless the slice has ended. */
    boolean admitWhole(long count, long size) {
        boolean open;
        synchronized (this) {
            open = isOpen();
            add(count, size);
        }
        endIfFull();
        return open;
    }

    private void add(long count, long size) {
        if (timer.get() == null) {
            timer.update(Schedulers.parallel()
                    .schedule(this::end, TimeUnit.MILLISECONDS.convert(interval), TimeUnit.MILLISECONDS));
        }
        rows = Operators.addCap(rows, count);
        bytes = Operators.addCap(bytes, size);
    }

    private synchronized boolean isOpen() {
        return !ended && rows < limits.rows() && bytes < limits.bytesOn(1);
    }

    private void endIfFull() {
        if (!ended && !isOpen()) {
            end();
        }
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
