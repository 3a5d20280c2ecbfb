package io.reactivedata.testing;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Waits that fail a test instead of hanging it. */
public final class Waits {
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private Waits() {}

    public static <T> T get(Mono<T> answer) {
        return answer.block(PATIENCE);
    }

    public static <T> List<T> list(Flux<T> items) {
        return get(items.collectList());
    }

    public static void pass(CountDownLatch gate) throws InterruptedException {
        if (!gate.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new AssertionError("The gate stayed shut");
        }
    }

    public static void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(PATIENCE)
                .until(condition);
    }

    /** Waits until every thread of every engine has nothing to do, so that whatever was going to start has. */
    public static void untilEnginesAreIdle() {
        AtomicInteger calmLooks = new AtomicInteger();
        until(() -> calmLooks.updateAndGet(looks -> enginesAreIdle() ? looks + 1 : 0) >= 3);
    }

    private static boolean enginesAreIdle() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("reactive-data-"))
                .allMatch(thread ->
                        thread.getState() != Thread.State.RUNNABLE && thread.getState() != Thread.State.BLOCKED);
    }
}
