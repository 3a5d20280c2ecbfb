package io.reactivedata.internal.flow;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes that all runs of an engine share. They hold them through {@link Reservation}s. */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long used() {
        return used.get();
    }

    long free() {
        return limit - used.get();
    }

    /** An owner may grow only while it leaves as much free as it holds. */
    boolean hasRoomFor(long held, long more) {
        return held + more <= free() - more;
    }

    void add(long bytes) {
        used.addAndGet(bytes);
    }
}
