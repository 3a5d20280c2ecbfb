package io.reactivedata.files;

import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreLease;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;

/** Waits for a lease that another process holds. */
final class Leases {
    private static final long LONGEST_PAUSE_MILLIS = 100;

    private Leases() {}

    /** Tries at least once, and returns nothing if the patience runs out. */
    static Optional<StoreLease> await(Store store, String path, Duration patience) throws IOException {
        long start = System.nanoTime();
        for (long pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            Optional<StoreLease> lease = Io.find(store.lease(path));
            if (lease.isPresent() || System.nanoTime() - start >= patience.toNanos()) {
                return lease;
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for " + path);
            }
        }
    }
}
