package io.reactivedata.internal.snapshot;

import java.util.ArrayList;
import java.util.List;

/** What one run holds of snapshots, and lets go of when it ends. Whatever arrives later is let go of at once. */
final class Pins {
    private final List<Runnable> releases = new ArrayList<>();
    private boolean ended;

    /** Pins a shelf, unless its pieces have been freed. */
    boolean tryPin(Shelf shelf) {
        boolean pinned = shelf.tryPin();
        if (pinned) {
            atEnd(shelf::unpin);
        }
        return pinned;
    }

    void atEnd(Runnable release) {
        synchronized (this) {
            if (!ended) {
                releases.add(release);
                return;
            }
        }
        release.run();
    }

    /** Returns what is left to do, which may wait for the disk. */
    synchronized List<Runnable> end() {
        ended = true;
        List<Runnable> due = List.copyOf(releases);
        releases.clear();
        return due;
    }
}
