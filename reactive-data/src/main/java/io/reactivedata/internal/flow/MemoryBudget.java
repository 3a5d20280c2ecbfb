package io.reactivedata.internal.flow;

import io.reactivedata.internal.monitor.RunMeter;
import io.reactivedata.monitor.MemoryHolder;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bytes that all runs of an engine share. They hold them through {@link Reservation}s. */
public final class MemoryBudget {
    private final long limit;
    private final RevocableMemory revocable;
    private final AtomicLong used = new AtomicLong();
    private final Set<Reservation> outsideRuns = ConcurrentHashMap.newKeySet();

    public MemoryBudget(long limit) {
        this.limit = limit;
        this.revocable = new RevocableMemory(this, limit);
    }

    public RevocableMemory revocable() {
        return revocable;
    }

    public long used() {
        return used.get();
    }

    /** Reserves for something that outlives runs. Its owner must close it. */
    public Reservation reserve(String owner) {
        return new Reservation(this, owner, RunMeter.unlisted().rest(), closed -> {});
    }

    /** Returns what is held outside the listed runs, by owner. */
    public Stream<MemoryHolder> holdersOutsideRuns() {
        return outsideRuns.stream()
                .collect(Collectors.groupingBy(Reservation::owner, Collectors.summingLong(Reservation::held)))
                .entrySet()
                .stream()
                .filter(held -> held.getValue() > 0)
                .map(held ->
                        new MemoryHolder(held.getKey(), OptionalLong.empty(), OptionalInt.empty(), held.getValue()));
    }

    Set<Reservation> outsideRuns() {
        return outsideRuns;
    }

    long free() {
        return limit - used.get() + revocable.lent();
    }

    /** An owner may grow only while it leaves as much free as it holds. */
    boolean hasRoomFor(long held, long more) {
        return held + more <= free() - more;
    }

    void add(long bytes) {
        if (used.addAndGet(bytes) > limit) {
            revocable.recallIfOverdrawn();
        }
    }
}
