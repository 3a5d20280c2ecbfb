package io.reactivedata.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.testing.Waits;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;

class WorkersTest {
    private final Workers workers = new Workers("test", 3);

    @AfterEach
    void retire() {
        workers.retire();
    }

    @Test
    void jobsThatFollowEachOtherStayOnOneThread() {
        Set<Thread> all = ConcurrentHashMap.newKeySet();
        Phaser together = new Phaser(3);
        for (int job = 0; job < 3; job++) {
            workers.execute(() -> {
                together.arriveAndAwaitAdvance();
                all.add(Thread.currentThread());
            });
        }
        Waits.until(() -> all.size() == 3);

        Set<Thread> used = new HashSet<>();
        for (int job = 0; job < 6; job++) {
            Waits.until(() -> all.stream().allMatch(thread -> workers.equals(LockSupport.getBlocker(thread))));
            used.add(CompletableFuture.supplyAsync(Thread::currentThread, workers)
                    .join());
        }

        assertThat(used).hasSize(1);
    }

    @Test
    void noJobIsLeftWaitingWhileThreadsComeAndGo() {
        AtomicInteger done = new AtomicInteger();
        for (int round = 1; round <= 500; round++) {
            Disposable loan = workers.lendThread();
            for (int job = 0; job < 5; job++) {
                workers.execute(done::incrementAndGet);
            }
            loan.dispose();
            CompletableFuture.runAsync(() -> Thread.currentThread().interrupt(), workers)
                    .join();
        }

        Waits.until(() -> done.get() == 2500);
    }
}
