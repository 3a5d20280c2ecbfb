package io.reactivedata.internal.exec;

import io.reactivedata.error.DataException;
import io.reactivedata.error.internal.Plural;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Workers;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Knows the work under way on an engine, and closes the engine in order: new runs, old runs, threads. */
final class Shutdown {
    /** Functions are never interrupted, so one that hangs would keep its run, and the caller, for ever. */
    private static final Duration ABORT_PATIENCE = Duration.ofSeconds(30);

    /** Only a subscriber or listener can still be busy by then. */
    private static final Duration THREAD_PATIENCE = Duration.ofSeconds(2);

    private enum Phase {
        OPEN,
        DRAINING,
        CANCELLING
    }

    private final List<Workers> pools;
    private final Runnable onQuiet;
    private final Set<Scope> running = new HashSet<>();
    private Phase phase = Phase.OPEN;

    Shutdown(List<Workers> pools, Runnable onQuiet) {
        this.pools = pools;
        this.onQuiet = onQuiet;
    }

    static DataException closedError() {
        return new DataException("Cannot run on an engine that has been closed");
    }

    /**
     * Returns whether a run may start, in which case it must {@link #leave}.
     *
     * @param nested whether a run under way needs it, and could not drain without it
     */
    synchronized boolean enter(Scope run, boolean nested) {
        return (phase == Phase.OPEN || (phase == Phase.DRAINING && nested)) && running.add(run);
    }

    synchronized void leave(Scope run) {
        running.remove(run);
        if (phase != Phase.OPEN) {
            notifyAll();
        }
    }

    synchronized void refuseNewRuns() {
        phase = phase == Phase.OPEN ? Phase.DRAINING : phase;
    }

    boolean ownsCurrentThread() {
        return Workers.current().filter(pools::contains).isPresent();
    }

    /** Blocks until the engine has closed. An interrupt cuts the time for draining short, and is kept. */
    void close(Duration timeout) {
        refuseNewRuns();
        running().forEach(Scope::drain);
        boolean interrupted = !awaitQuiet(timeout);
        cancelling().forEach(run -> run.fail(closedError()));
        interrupted |= !awaitQuiet(ABORT_PATIENCE);
        int stuck = cancelling().size();
        onQuiet.run();
        pools.forEach(Workers::retire);
        long deadline = System.nanoTime() + THREAD_PATIENCE.toNanos();
        for (Workers pool : pools) {
            interrupted |= !pool.awaitThreads(deadline);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (stuck > 0) {
            throw new DataException("Cannot finish closing the engine: a function, source or sink has yet to return in "
                    + Plural.of(stuck, "cancelled run") + ". Such a run ends when it does");
        }
    }

    private synchronized List<Scope> cancelling() {
        phase = Phase.CANCELLING;
        return running();
    }

    private synchronized List<Scope> running() {
        return List.copyOf(running);
    }

    /** Returns false if it was interrupted. */
    private synchronized boolean awaitQuiet(Duration most) {
        long start = System.nanoTime();
        long nanos = TimeUnit.NANOSECONDS.convert(most);
        try {
            for (long left = nanos; !running.isEmpty() && left > 0; left = nanos - (System.nanoTime() - start)) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }
}
