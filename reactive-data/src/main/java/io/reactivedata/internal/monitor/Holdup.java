package io.reactivedata.internal.monitor;

import java.time.Duration;

/** Adds up the time in which at least one of several parties is held back. */
public final class Holdup {
    private int held;
    private long since;
    private long nanos;
    private boolean ended;

    /** Returns a party that is not held back. */
    public Party newParty() {
        return new Party();
    }

    synchronized boolean isHeld() {
        return held > 0;
    }

    synchronized Duration total() {
        return Duration.ofNanos(held > 0 ? nanos + System.nanoTime() - since : nanos);
    }

    /** Stops the clock for good. A run that fails does not tell every party. */
    synchronized void end() {
        if (held > 0) {
            change(-held);
        }
        ended = true;
    }

    private synchronized void change(int parties) {
        if (ended) {
            return;
        }
        long now = System.nanoTime();
        nanos += held > 0 ? now - since : 0;
        since = now;
        held += parties;
    }

    /** One of those that can be held back. Its calls must not overlap. */
    public final class Party {
        private boolean isHeld;

        public void held(boolean now) {
            if (now != isHeld) {
                isHeld = now;
                change(now ? 1 : -1);
            }
        }
    }
}
