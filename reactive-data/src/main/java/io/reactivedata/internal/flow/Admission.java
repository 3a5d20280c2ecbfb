package io.reactivedata.internal.flow;

import io.reactivedata.internal.monitor.Holdup;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Lets runs work in turn when the least that they need does not fit in the budget together. A run keeps its turn to its
 * end, unless its subscriber stalls while others wait: it is then told to let go of what it can, and queues again when
 * the subscriber wants more. A run that is cheap to park also gives way after a while, so that a short download need not wait
 * for long ones to end.
 */
public final class Admission {
    /** Long enough that a subscriber that is merely busy does not make its readers reopen. */
    private static final long STALL_MILLIS = 200;

    /** A first turn is short, to reach newcomers soon. Later ones double, since each ends by closing readers. */
    private static final long FIRST_TURN_MILLIS = 250;

    private static final long LONGEST_TURN_MILLIS = 2000;

    /** Even a parked run keeps some heap, so a longer queue is served in order, and its runs stay unstarted meanwhile. */
    private static final long BUDGET_FOR_EACH_PARKED = 4 << 20;

    private final long budget;
    private final Executor waiters;
    private final Set<Turn> holders = new LinkedHashSet<>();
    private final Queue<Turn> waiting = new ArrayDeque<>();
    private long promised;
    private boolean watching;

    public Admission(long budget, Executor waiters) {
        this.budget = budget;
        this.waiters = waiters;
    }

    /** Returns a run's place, which needs no memory and so never waits until it is told otherwise. */
    public Turn newTurn(Runnable onLost, BooleanSupplier cheapToPark, Holdup queued) {
        return new Turn(onLost, cheapToPark, queued.newParty());
    }

    /** One run's claim. Its callbacks must be quick, and must not call back. */
    public final class Turn {
        private final Runnable onLost;
        private final BooleanSupplier cheapToPark;
        private final Holdup.Party queued;
        private Runnable onGranted = () -> {};
        private long minimum;
        private long turnMillis = FIRST_TURN_MILLIS;
        private long heldSince;
        private boolean stalled;
        private long stalledSince;
        private boolean closed;

        private Turn(Runnable onLost, BooleanSupplier cheapToPark, Holdup.Party queued) {
            this.cheapToPark = cheapToPark;
            this.queued = queued;
            this.onLost = onLost;
        }

        /** States the least memory that the run needs. No run claims more than half, so that one cannot shut out all. */
        public void needs(long bytes) {
            synchronized (Admission.this) {
                minimum = Math.min(bytes, budget / 2);
            }
        }

        /** Says that the subscriber wants more. Returns true if the run may go on, and else calls back when it may. */
        boolean resume(Runnable whenGranted) {
            synchronized (Admission.this) {
                stalled = false;
                if (isOverdue()) {
                    turnMillis = Math.min(2 * turnMillis, LONGEST_TURN_MILLIS);
                    lose();
                    admit();
                }
                if (closed || minimum == 0 || holders.contains(this)) {
                    return true;
                }
                if (waiting.isEmpty() && fits()) {
                    hold();
                    return true;
                }
                onGranted = whenGranted;
                waiting.add(this);
                queued.held(true);
                if (!watching) {
                    watching = true;
                    waiters.execute(Admission.this::watchForStalls);
                }
                return false;
            }
        }

        /** Says that the subscriber has been given what it asked for. */
        void pause() {
            synchronized (Admission.this) {
                stalled = true;
                stalledSince = System.nanoTime();
            }
        }

        public void close() {
            synchronized (Admission.this) {
                closed = true;
                waiting.remove(this);
                queued.held(false);
                giveUp();
                admit();
            }
        }

        private boolean fits() {
            return promised + minimum <= budget;
        }

        private void hold() {
            queued.held(false);
            heldSince = System.nanoTime();
            holders.add(this);
            promised += minimum;
        }

        private void giveUp() {
            if (holders.remove(this)) {
                promised -= minimum;
            }
        }

        private void lose() {
            giveUp();
            onLost.run();
        }

        private boolean isOverdue() {
            return !waiting.isEmpty()
                    && waiting.size() <= Math.max(1, budget / BUDGET_FOR_EACH_PARKED)
                    && holders.contains(this)
                    && cheapToPark.getAsBoolean()
                    && System.nanoTime() - heldSince >= TimeUnit.MILLISECONDS.toNanos(turnMillis);
        }

        private boolean hasStalled() {
            return stalled && System.nanoTime() - stalledSince >= TimeUnit.MILLISECONDS.toNanos(STALL_MILLIS);
        }
    }

    private void admit() {
        while (!waiting.isEmpty() && waiting.element().fits()) {
            Turn next = waiting.remove();
            next.hold();
            next.onGranted.run();
        }
    }

    private synchronized void watchForStalls() {
        while (!waiting.isEmpty()) {
            holders.stream().filter(Turn::hasStalled).toList().forEach(Turn::lose);
            admit();
            try {
                wait(STALL_MILLIS / 4);
            } catch (InterruptedException stray) {
                // The thread is ours, and those who wait still need it.
            }
        }
        watching = false;
    }
}
