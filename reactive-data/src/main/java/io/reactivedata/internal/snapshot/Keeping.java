package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.flow.Scope;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.core.publisher.Sinks;
import reactor.util.context.Context;

/**
 * Passes blocks on as they are requested, and keeps each on its way, on a thread that may wait. Only all of them are
 * worth having, so a cancel may let the input run to its end. A second subscriber gets the input as it is.
 */
public final class Keeping extends Flux<Block> {
    /** What a cancel does to the input. */
    enum OnCancel {
        STOP,
        /** The work is done by the time of the first block, so the rest is cheap. */
        FINISH_IF_BEGUN,
        /** The input writes, which no later run may do again. */
        FINISH
    }

    private final Flux<Block> input;
    private final OnCancel onCancel;
    private final Consumer<Block> keep;
    private final Runnable onAllKept;
    private final Scope scope;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private final Sinks.Empty<Void> ended = Sinks.empty();
    private volatile Subscription first = Operators.emptySubscription();

    Keeping(Flux<Block> input, OnCancel onCancel, Consumer<Block> keep, Runnable onAllKept, Scope scope) {
        this.input = input;
        this.onCancel = onCancel;
        this.keep = keep;
        this.onAllKept = onAllKept;
        this.scope = scope;
    }

    @Override
    public void subscribe(CoreSubscriber<? super Block> actual) {
        if (claimed.getAndSet(true)) {
            input.subscribe(actual);
        } else {
            // Subscribed here and now, so that a shared input learns of a cancel that follows at once.
            Fluxes.expand(input, block -> scope.onWaiter(() -> Mono.just(block).doOnNext(keep)))
                    .concatWith(scope.onWaiter(() -> Mono.fromRunnable(onAllKept)))
                    .subscribe(new Tap(actual));
        }
    }

    /** Completes when all is kept that will be. To be called once nothing after the snapshot needs its rows. */
    public Mono<Void> finish() {
        if (!claimed.get()) {
            Fluxes.decline(contextWrite(scope.context()));
        }
        first.cancel();
        return ended.asMono();
    }

    private final class Tap implements CoreSubscriber<Block>, Subscription {
        private final CoreSubscriber<? super Block> actual;
        private final AtomicBoolean cancelled = new AtomicBoolean();
        private volatile Subscription upstream = Operators.emptySubscription();
        private volatile boolean begun;

        Tap(CoreSubscriber<? super Block> actual) {
            this.actual = actual;
        }

        @Override
        public Context currentContext() {
            return actual.currentContext();
        }

        @Override
        public void onSubscribe(Subscription subscription) {
            upstream = subscription;
            first = this;
            actual.onSubscribe(this);
        }

        @Override
        public void request(long count) {
            upstream.request(count);
        }

        @Override
        public void cancel() {
            if (cancelled.getAndSet(true)) {
                return;
            }
            if (onCancel == OnCancel.FINISH || (onCancel == OnCancel.FINISH_IF_BEGUN && begun)) {
                upstream.request(Long.MAX_VALUE);
            } else {
                upstream.cancel();
                Sinks.EmitResult unused = ended.tryEmitEmpty();
            }
        }

        @Override
        public void onNext(Block block) {
            begun = true;
            if (!cancelled.get()) {
                actual.onNext(block);
            }
        }

        @Override
        public void onError(Throwable error) {
            // Rows that nobody asked for fail the run only if a write needed them.
            Sinks.EmitResult unused = onCancel == OnCancel.FINISH ? ended.tryEmitError(error) : ended.tryEmitEmpty();
            if (!cancelled.get()) {
                actual.onError(error);
            }
        }

        @Override
        public void onComplete() {
            Sinks.EmitResult unused = ended.tryEmitEmpty();
            if (!cancelled.get()) {
                actual.onComplete();
            }
        }
    }
}
