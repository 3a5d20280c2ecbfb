package io.reactivedata.internal.operator;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Spaces calls evenly in time. A pause earns no credit, so no burst ever exceeds the rate. */
final class Pacer {
    private final long spacingNanos;
    private long nextTurn = Long.MIN_VALUE;

    Pacer(Duration spacing) {
        this.spacingNanos = spacing.toNanos();
    }

    /** Returns a mono that takes the next turn on each subscription, and completes when that has come. */
    Mono<Void> turn() {
        if (spacingNanos == 0) {
            return Mono.empty();
        }
        return Mono.defer(() -> {
            long wait = claimTurn(Schedulers.parallel().now(TimeUnit.NANOSECONDS));
            return wait == 0 ? Mono.empty() : Mono.delay(Duration.ofNanos(wait)).then();
        });
    }

    private synchronized long claimTurn(long now) {
        long turn = Math.max(now, nextTurn);
        nextTurn = turn + spacingNanos;
        return turn - now;
    }
}
