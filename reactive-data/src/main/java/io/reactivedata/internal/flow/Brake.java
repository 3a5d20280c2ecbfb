package io.reactivedata.internal.flow;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a run's readers closed while what they have already read moves on to disk. Whoever asks for that would otherwise
 * have them read the whole input.
 */
public final class Brake {
    private final List<Runnable> held = new ArrayList<>();
    private volatile boolean engaged;
    private volatile boolean cheap;

    /** Says that the run holds next to nothing once it is braked, and goes on at little cost. */
    public void markCheap() {
        cheap = true;
    }

    public boolean isCheap() {
        return cheap;
    }

    public boolean isEngaged() {
        return engaged;
    }

    public void engage() {
        engaged = true;
    }

    /** Returns false if a reader may go on, and else calls back when it may. */
    public synchronized boolean holds(Runnable onRelease) {
        return engaged && held.add(onRelease);
    }

    public void release() {
        List<Runnable> released;
        synchronized (this) {
            engaged = false;
            released = List.copyOf(held);
            held.clear();
        }
        released.forEach(Runnable::run);
    }
}
