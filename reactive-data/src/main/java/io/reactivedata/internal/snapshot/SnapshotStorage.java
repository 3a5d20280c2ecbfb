package io.reactivedata.internal.snapshot;

import io.reactivedata.internal.flow.RevocableMemory;
import io.reactivedata.internal.plan.SnapshotOp;
import io.reactivedata.internal.spill.NamedFiles;
import io.reactivedata.internal.spill.SpillArea;
import java.lang.ref.Cleaner;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The memory and disk in which one engine keeps snapshots, until they are closed or unreachable, or it is closed. */
public final class SnapshotStorage {
    private final RevocableMemory memory;
    private final NamedFiles files;
    private final Executor waiters;
    private final Set<Shelf> shelves = new HashSet<>();
    private @Nullable Cleaner cleaner;
    private boolean closed;

    public SnapshotStorage(RevocableMemory memory, SpillArea spillArea, Executor waiters) {
        this.memory = memory;
        this.files = new NamedFiles(spillArea);
        this.waiters = waiters;
    }

    /** Returns an empty shelf for a snapshot, which the caller has {@link Shelf#tryPin pinned}. */
    Shelf newShelf(SnapshotOp snapshot, String name) {
        Shelf shelf = new Shelf(this, name);
        Optional<Cleaner> watching = add(shelf);
        snapshot.lease()
                .flatMap(lease -> watching.map(watcher -> watcher.register(lease, shelf::disown)))
                .ifPresentOrElse(registered -> waiters.execute(files::sweep), shelf::disown);
        return shelf;
    }

    private synchronized Optional<Cleaner> add(Shelf shelf) {
        if (closed) {
            return Optional.empty();
        }
        shelves.add(shelf);
        if (cleaner == null) {
            cleaner = Cleaner.create();
        }
        return Optional.of(cleaner);
    }

    synchronized void remove(Shelf shelf) {
        shelves.remove(shelf);
    }

    RevocableMemory memory() {
        return memory;
    }

    NamedFiles files() {
        return files;
    }

    Executor waiters() {
        return waiters;
    }

    /** Frees every snapshot, and keeps no more. */
    public void close() {
        List<Shelf> open;
        synchronized (this) {
            closed = true;
            cleaner = null;
            open = List.copyOf(shelves);
        }
        open.forEach(Shelf::disown);
    }
}
