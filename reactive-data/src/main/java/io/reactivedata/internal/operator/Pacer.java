package io.reactivedata.internal.operator;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Spaces calls evenly in time. A pause earns no credit, so no burst ever exceeds the rate. */
final class Pacer {
    /** Timers and threads wake a little late, which must not slow every call after them. */
    private static final long SLACK_NANOS = 1_000_000;

    private final long spacingNanos;
    private long nextTurn = Long.MIN_VALUE;
    private long nextStart = Long.MIN_VALUE;

    Pacer(Duration spacing) {
        this.spacingNanos = spacing.toNanos();
    }

    /**
     * Returns a call that waits for its turn on each subscription. Turns can pile up while they wait for a busy thread,
     * so the spacing is checked again there, and a call that would start too soon takes a new turn.
     */
    <T> Mono<T> pace(Mono<T> call, UnaryOperator<Mono<T>> onThread) {
        if (spacingNanos == 0) {
            return onThread.apply(call);
        }
        return Mono.defer(() -> {
            AtomicLong early = new AtomicLong();
            Mono<T> ifDue = Mono.defer(() -> {
                early.set(tryStart());
                return early.get() == 0 ? call : Mono.empty();
            });
            return Mono.defer(() -> pause(early.get())
                            .then(Mono.defer(() -> pause(claimTurn())))
                            .then(onThread.apply(ifDue)))
                    .repeat(() -> early.get() > 0)
                    .singleOrEmpty();
        });
    }

    private static Mono<Void> pause(long nanos) {
        return nanos == 0 ? Mono.empty() : Mono.delay(Duration.ofNanos(nanos)).then();
    }

    /** Returns how long it is until the turn. */
    private synchronized long claimTurn() {
        long now = now();
        long turn = Math.max(now, nextTurn);
        nextTurn = turn + spacingNanos;
        return turn - now;
    }

    /** Returns 0 if a call starts now, and else by how much it is too early. */
    private synchronized long tryStart() {
        long now = now();
        if (now < nextStart) {
            return nextStart - now;
        }
        nextStart = Math.max(now - SLACK_NANOS, nextStart) + spacingNanos;
        return 0;
    }

    private static long now() {
        return Schedulers.parallel().now(TimeUnit.NANOSECONDS);
    }
}
