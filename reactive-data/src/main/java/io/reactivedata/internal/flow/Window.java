package io.reactivedata.internal.flow;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How far a chain of stages may run ahead of its consumer. It starts small and widens with each item consumed, so a
 * consumer that stops early has caused little work, on any number of cores. The stages share one window: with one
 * each, every stage's read-ahead would count as consumption for the stage before it.
 */
public final class Window {
    private final int initialTasks;
    private final int maxTasks;
    private final AtomicLong consumed = new AtomicLong();

    public Window(int initialTasks, int maxTasks) {
        this.initialTasks = initialTasks;
        this.maxTasks = maxTasks;
    }

    public void widen() {
        consumed.incrementAndGet();
    }

    /** Returns how many tasks a stage may have started and not yet passed on. */
    int tasks(int concurrency) {
        return (int) Math.min(Math.max(maxTasks, concurrency), itemsPerTask());
    }

    /** Returns how many items a task that waits for its turn may hold. */
    long itemsPerTask() {
        return initialTasks + consumed.get();
    }
}
