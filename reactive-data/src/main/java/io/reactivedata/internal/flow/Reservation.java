package io.reactivedata.internal.flow;

/**
 * One operator's share of a {@link MemoryBudget}. What an operator needs in order to move at all it simply takes, so
 * nothing deadlocks and a block larger than the budget passes. For anything more it first asks whether there is room.
 */
public final class Reservation {
    private final MemoryBudget budget;
    private final String owner;
    private long held;
    private boolean closed;

    Reservation(MemoryBudget budget, String owner) {
        this.budget = budget;
        this.owner = owner;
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
        }
    }

    public void release(long bytes) {
        take(-bytes);
    }

    /** Returns all that is held, and ignores later calls from work that has yet to notice. */
    public synchronized void close() {
        release(held);
        closed = true;
    }

    @Override
    public synchronized String toString() {
        return owner + " holding " + held + " bytes";
    }
}
