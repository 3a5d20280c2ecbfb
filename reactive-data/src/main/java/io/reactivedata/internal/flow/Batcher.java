package io.reactivedata.internal.flow;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.Context;

/**
 * Gathers items into lists. A list leaves when it is full, or when its first item has waited long enough and there is
 * demand. Items are requested only for a list that has been requested, so a slow consumer cannot cause an overflow.
 * Items that precede an error are emitted before it.
 */
public final class Batcher<T> extends Flux<List<T>> {
    private final Publisher<? extends T> source;
    private final int maxSize;
    private final Duration maxWait;
    private final Executor requestThreads;

    /** The source is subscribed and requested on {@code requestThreads}, so that one that blocks delays no list. */
    public Batcher(Publisher<? extends T> source, int maxSize, Duration maxWait, Executor requestThreads) {
        this.source = source;
        this.maxSize = maxSize;
        this.maxWait = maxWait;
        this.requestThreads = requestThreads;
    }

    @Override
    public void subscribe(CoreSubscriber<? super List<T>> actual) {
        Gatherer gatherer = new Gatherer(actual);
        actual.onSubscribe(gatherer);
        gatherer.requests.execute(() -> source.subscribe(gatherer));
    }

    /** The open list is guarded by the monitor, which costs less per item than a strand. The rest belongs to the strand. */
    private final class Gatherer implements CoreSubscriber<T>, Subscription {
        private final CoreSubscriber<? super List<T>> actual;
        private final Strand strand = Strand.inline(this::abandon);
        private final Strand requests = new Strand(requestThreads, this::abandon);
        private final Operators.DeferredSubscription upstream = new Operators.DeferredSubscription();
        private final Disposable.Swap timer = Disposables.swap();
        private List<T> open = new ArrayList<>();
        private @Nullable List<T> overdue;
        private @Nullable Runnable upstreamEnd;
        private int unrequested = maxSize;
        private long demand;
        private volatile boolean ended;

        Gatherer(CoreSubscriber<? super List<T>> actual) {
            this.actual = actual;
        }

        @Override
        public Context currentContext() {
            return actual.currentContext();
        }

        @Override
        public void onSubscribe(Subscription subscription) {
            upstream.set(subscription);
        }

        @Override
        public void onNext(T item) {
            List<T> batch;
            int size;
            synchronized (this) {
                batch = open;
                batch.add(item);
                size = batch.size();
            }
            if (size == maxSize) {
                update(() -> {});
            } else if (size == 1) {
                update(() -> startTimer(batch));
            }
        }

        private void startTimer(List<T> batch) {
            Runnable expire = () -> update(() -> overdue = batch);
            timer.update(Schedulers.parallel().schedule(expire, maxWait.toNanos(), TimeUnit.NANOSECONDS));
        }

        @Override
        public void onError(Throwable error) {
            update(() -> upstreamEnd = () -> actual.onError(error));
        }

        @Override
        public void onComplete() {
            update(() -> upstreamEnd = actual::onComplete);
        }

        @Override
        public void request(long count) {
            update(() -> demand = Operators.addCap(demand, count));
        }

        @Override
        public void cancel() {
            ended = true;
            timer.dispose();
            upstream.cancel();
        }

        private void abandon(Throwable failure) {
            upstream.cancel();
            onError(failure);
        }

        private void update(Runnable change) {
            strand.execute(() -> {
                if (!ended) {
                    change.run();
                    advance();
                }
            });
        }

        private void advance() {
            List<T> batch = demand > 0 ? takeIfReady() : List.of();
            if (!batch.isEmpty()) {
                demand--;
                unrequested += batch.size();
                actual.onNext(batch);
            }
            if (upstreamEnd != null && isEmpty()) {
                ended = true;
                timer.dispose();
                upstreamEnd.run();
            } else if (demand > 0 && unrequested > 0) {
                long count = unrequested;
                unrequested = 0;
                requests.execute(() -> upstream.request(count));
            }
        }

        @SuppressWarnings("ReferenceEquality") // A timer speaks for the very list that it was started for.
        private synchronized List<T> takeIfReady() {
            List<T> batch = open;
            if (batch.size() < maxSize && batch != overdue && upstreamEnd == null) {
                return List.of();
            }
            open = new ArrayList<>();
            overdue = null;
            timer.update(Disposables.disposed());
            return batch;
        }

        private synchronized boolean isEmpty() {
            return open.isEmpty();
        }
    }
}
