package io.reactivedata.internal.snapshot;

import org.jspecify.annotations.Nullable;

/** A new shelf that belongs to the run which fills it. It is freed when that run ends, unless it has been published. */
final class Draft {
    private final SnapshotNode snapshot;
    private final Shelf shelf;
    private boolean published;
    private boolean ended;

    Draft(SnapshotNode snapshot, SnapshotStorage storage, Pins pins) {
        this.snapshot = snapshot;
        this.shelf = storage.newShelf(snapshot.op(), snapshot.toString());
        pins.atEnd(this::end);
    }

    Shelf shelf() {
        return shelf;
    }

    synchronized void publish(@Nullable Edition expected, Edition next) {
        if (!ended) {
            published = true;
            snapshot.attach(expected, next);
        }
    }

    private synchronized void end() {
        ended = true;
        if (!published) {
            shelf.disown();
        }
        shelf.unpin();
    }
}
