package io.reactivedata.internal.job;

import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * Deals the items of one input, which goes on for the whole run, to one {@link Slice} after another. It holds one item at
 * most, and asks for none without demand. All state belongs to the strand.
 */
final class Gate<T> {
    /** Decides what goes into a slice. */
    interface Dealer<T> {
        /** Returns as much of an item as the slice has admitted, or nothing if it has ended. */
        Optional<Portion<T>> deal(T item, Slice slice);
    }

    record Portion<T>(T passed, @Nullable T rest) {}

    private final Flux<T> input;
    private final Dealer<T> dealer;
    private final Scope scope;
    private final Strand strand;
    private final Feed feed = new Feed();
    private @Nullable Passage passage;
    private @Nullable MonoSink<Gate<T>> watcher;
    private @Nullable T waiting;
    private @Nullable Consumer<Subscriber<?>> inputEnd;
    private boolean started;
    private boolean awaitsItem;
    private volatile boolean declined;
    private volatile boolean done;

    Gate(Flux<T> input, Dealer<T> dealer, Scope scope) {
        this.input = input;
        this.dealer = dealer;
        this.scope = scope;
        this.strand = Strand.inline(scope::fail);
    }

    /** Tells whether all items have passed. */
    boolean isDone() {
        return done;
    }

    /** Tells whether a slice's subscriber has cancelled it. */
    boolean wasDeclined() {
        return declined;
    }

    /** Returns the items of a slice, for one subscriber. Cancelling leaves the rest to the next. */
    Flux<T> during(Slice slice) {
        return new Flux<>() {
            @Override
            public void subscribe(CoreSubscriber<? super T> actual) {
                Passage next = new Passage(slice, actual);
                actual.onSubscribe(next);
                update(() -> passage = next);
            }
        };
    }

    /** Emits once an item or the end of the input is there to pass. */
    Mono<Gate<T>> whenReady() {
        return Mono.create(ready -> update(() -> watcher = ready));
    }

    /** Has the gate notice that its slice has ended. */
    void wake() {
        update(() -> {});
    }

    /** Lets nothing more pass. The input stays subscribed until the run ends, since it may yet be acknowledged. */
    void close() {
        update(() -> {
            waiting = null;
            inputEnd = Subscriber::onComplete;
        });
    }

    private void update(Runnable change) {
        strand.execute(() -> {
            change.run();
            if (passage != null) {
                advance(passage);
            } else if (watcher != null) {
                watch(watcher);
            }
        });
    }

    private void advance(Passage open) {
        if (open.cancelled) {
            passage = null;
            declined = true;
            wake();
        } else if (open.slice.hasEnded()) {
            passage = null;
            open.actual.onComplete();
        } else if (waiting == null && inputEnd != null) {
            passage = null;
            done = true;
            inputEnd.accept(open.actual);
        } else if (open.demand > 0 && waiting != null) {
            dealer.deal(waiting, open.slice).ifPresent(portion -> {
                waiting = portion.rest();
                open.demand--;
                open.actual.onNext(portion.passed());
                wake();
            });
        } else if (open.demand > 0) {
            askForItem();
        }
    }

    private void watch(MonoSink<Gate<T>> ready) {
        if (waiting == null && inputEnd == null) {
            askForItem();
        } else {
            watcher = null;
            ready.success(this);
        }
    }

    private void askForItem() {
        if (!awaitsItem) {
            awaitsItem = true;
            if (!started) {
                started = true;
                input.subscribe(feed);
            }
            feed.request(1);
        }
    }

    private final class Passage implements Subscription {
        private final Slice slice;
        private final Subscriber<? super T> actual;
        private long demand;
        private volatile boolean cancelled;

        Passage(Slice slice, Subscriber<? super T> actual) {
            this.slice = slice;
            this.actual = actual;
        }

        @Override
        public void request(long count) {
            update(() -> demand = Operators.addCap(demand, count));
        }

        @Override
        public void cancel() {
            cancelled = true;
            wake();
        }
    }

    private final class Feed extends BaseSubscriber<T> {
        @Override
        public Context currentContext() {
            return scope.context();
        }

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            // Every input subscribes on the calling thread, so the first request follows.
        }

        @Override
        protected void hookOnNext(T item) {
            update(() -> {
                awaitsItem = false;
                waiting = inputEnd == null ? item : null;
            });
        }

        @Override
        protected void hookOnError(Throwable error) {
            update(() -> inputEnd = inputEnd != null ? inputEnd : subscriber -> subscriber.onError(error));
        }

        @Override
        protected void hookOnComplete() {
            update(() -> inputEnd = Subscriber::onComplete);
        }
    }
}
