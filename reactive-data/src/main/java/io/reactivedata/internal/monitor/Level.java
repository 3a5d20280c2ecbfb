package io.reactivedata.internal.monitor;

/** Bytes that are held, and the most that ever were. */
final class Level {
    private long now;
    private long peak;

    synchronized void add(long bytes) {
        now += bytes;
        peak = Math.max(peak, now);
    }

    synchronized long now() {
        return now;
    }

    synchronized long peak() {
        return peak;
    }
}
