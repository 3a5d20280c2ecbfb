package io.reactivedata.internal.flow;

import io.reactivedata.internal.monitor.OperatorMeter;
import java.util.function.Consumer;

/**
 * One operator's share of a {@link MemoryBudget}. What an operator needs in order to move at all it simply takes, so
 * nothing deadlocks and a block larger than the budget passes. For anything more it first asks whether there is room.
 */
public final class Reservation {
    private final MemoryBudget budget;
    private final String owner;
    private final OperatorMeter meter;
    private final Consumer<Reservation> onClose;
    private long held;
    private boolean closed;

    Reservation(MemoryBudget budget, String owner, OperatorMeter meter, Consumer<Reservation> onClose) {
        this.budget = budget;
        this.owner = owner;
        this.meter = meter;
        this.onClose = onClose;
        if (!meter.run().isListed()) {
            budget.outsideRuns().add(this);
        }
    }

    /** Returns the operator that this is charged to. */
    public OperatorMeter meter() {
        return meter;
    }

    /** Tells whether the owner could hold this much more and still leave as much free as it holds. */
    public synchronized boolean hasRoomFor(long bytes) {
        return budget.hasRoomFor(held, bytes);
    }

    /** Tells whether all runs together hold the whole budget. */
    boolean isExhausted() {
        return budget.free() <= 0;
    }

    public synchronized void take(long bytes) {
        if (!closed) {
            held += bytes;
            budget.add(bytes);
            meter.holds(bytes);
        }
    }

    public void release(long bytes) {
        take(-bytes);
    }

    /** Returns all that is held, and ignores later calls from work that has yet to notice. */
    public synchronized void close() {
        release(held);
        closed = true;
        budget.outsideRuns().remove(this);
        onClose.accept(this);
    }

    String owner() {
        return owner;
    }

    synchronized long held() {
        return held;
    }

    @Override
    public synchronized String toString() {
        return owner + " holding " + held + " bytes";
    }
}
