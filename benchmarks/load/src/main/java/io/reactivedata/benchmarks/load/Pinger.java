package io.reactivedata.benchmarks.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Calls the plain endpoint 20 times a second. Each call is timed from when it was due, so a pause counts in full. */
final class Pinger {
    private static final long PERIOD = TimeUnit.MILLISECONDS.toNanos(50);
    private static final int WARM_UP_CALLS = 200;

    private final CompletableFuture<Times> times;
    private volatile boolean stopped;

    Pinger(Server server) throws IOException {
        for (int call = 0; call < WARM_UP_CALLS; call++) {
            server.get("/ping");
        }
        times = CompletableFuture.supplyAsync(() -> ping(server), work -> new Thread(work).start());
    }

    private Times ping(Server server) {
        List<Long> nanos = new ArrayList<>();
        try {
            for (long due = System.nanoTime(); nanos.isEmpty() || !stopped; due += PERIOD) {
                while (due - System.nanoTime() > 0) {
                    LockSupport.parkNanos(due - System.nanoTime());
                }
                server.get("/ping");
                nanos.add(System.nanoTime() - due);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Times.of(nanos);
    }

    Times stop() {
        stopped = true;
        return times.join();
    }
}
