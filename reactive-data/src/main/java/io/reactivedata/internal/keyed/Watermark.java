package io.reactivedata.internal.keyed;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * How far the event time of a stream has come: as far as its slowest lane, of those that are not idle. It moves only when
 * an epoch ends, so whether a row is late does not depend on the order within its epoch.
 */
final class Watermark {
    private final long lateness;
    private final long idleNanos;
    private final Map<Integer, Long> latestByLane = new TreeMap<>();
    private final Map<Integer, Long> heardAtNanos = new HashMap<>();
    private final Set<Integer> heardInEpoch = new HashSet<>();
    private volatile long closedUpTo = Long.MIN_VALUE;

    Watermark(long lateness, Duration idleAfter) {
        this.lateness = lateness;
        this.idleNanos = TimeUnit.NANOSECONDS.convert(idleAfter);
    }

    /** Returns the time at or before which all closed windows end. */
    long closedUpTo() {
        return closedUpTo;
    }

    synchronized void saw(int lane, long time) {
        latestByLane.merge(lane, time, Math::max);
        heardInEpoch.add(lane);
    }

    synchronized void endEpoch() {
        long now = System.nanoTime();
        heardInEpoch.forEach(lane -> heardAtNanos.put(lane, now));
        latestByLane.entrySet().stream()
                .filter(lane -> heardInEpoch.contains(lane.getKey())
                        || now - heardAtNanos.getOrDefault(lane.getKey(), now) < idleNanos)
                .mapToLong(Map.Entry::getValue)
                .min()
                .ifPresent(slowest -> closeUpTo(Math.max(slowest, Long.MIN_VALUE + lateness) - lateness));
        heardInEpoch.clear();
    }

    synchronized void closeUpTo(long time) {
        closedUpTo = Math.max(closedUpTo, time);
    }

    synchronized void write(DataOutputStream out) throws IOException {
        out.writeLong(closedUpTo);
        out.writeInt(latestByLane.size());
        for (Map.Entry<Integer, Long> lane : latestByLane.entrySet()) {
            out.writeInt(lane.getKey());
            out.writeLong(lane.getValue());
        }
    }

    /** Moves to a mark that was written. Its lanes count as just heard. */
    synchronized void read(DataInputStream in) throws IOException {
        closeUpTo(in.readLong());
        for (int lanes = in.readInt(); lanes > 0; lanes--) {
            int lane = in.readInt();
            latestByLane.merge(lane, in.readLong(), Math::max);
            heardAtNanos.put(lane, System.nanoTime());
        }
    }
}
