package io.reactivedata.internal.monitor;

import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/** Sits at the edge of an operator, and tells the {@link Stopwatch} when a thread crosses it. It changes no signal. */
public final class Probe<T> extends Flux<T> {
    private final Flux<T> source;
    private final @Nullable OperatorMeter above;
    private final @Nullable OperatorMeter below;
    private final @Nullable Holdup byDemand;

    private Probe(
            Flux<T> source, @Nullable OperatorMeter above, @Nullable OperatorMeter below, @Nullable Holdup byDemand) {
        this.source = source;
        this.above = above;
        this.below = below;
        this.byDemand = byDemand;
    }

    public static <T> Flux<T> into(OperatorMeter operator, Flux<T> input) {
        return new Probe<>(input, null, operator, null);
    }

    /** Marks the output of an operator inside a task. */
    public static <T> Flux<T> outOf(OperatorMeter operator, Flux<T> output) {
        return new Probe<>(output, operator, null, null);
    }

    /** Marks the output of the stage that starts with an operator, and times how long nothing is asked of it. */
    public static <T> Flux<T> outOfStage(OperatorMeter first, Flux<T> output) {
        return new Probe<>(output, first, null, first.byDemand());
    }

    @Override
    public void subscribe(CoreSubscriber<? super T> actual) {
        Stopwatch.charge(above, () -> source.subscribe(new Crossing(actual)));
    }

    private final class Crossing implements CoreSubscriber<T>, Subscription {
        private final CoreSubscriber<? super T> actual;
        private final Holdup.@Nullable Party unasked = byDemand == null ? null : byDemand.newParty();
        private Subscription upstream = Operators.emptySubscription();
        private long demand;

        Crossing(CoreSubscriber<? super T> actual) {
            this.actual = actual;
        }

        @Override
        public Context currentContext() {
            return actual.currentContext();
        }

        @Override
        public void onSubscribe(Subscription subscription) {
            upstream = subscription;
            changeDemand(0);
            actual.onSubscribe(this);
        }

        @Override
        public void request(long count) {
            changeDemand(count);
            Stopwatch.charge(above, () -> upstream.request(count));
        }

        @Override
        public void cancel() {
            changeDemand(Long.MAX_VALUE);
            upstream.cancel();
        }

        @Override
        public void onNext(T item) {
            changeDemand(-1);
            Stopwatch.charge(below, () -> actual.onNext(item));
        }

        @Override
        public void onError(Throwable error) {
            changeDemand(Long.MAX_VALUE);
            actual.onError(error);
        }

        @Override
        public void onComplete() {
            changeDemand(Long.MAX_VALUE);
            Stopwatch.charge(below, actual::onComplete);
        }

        /** The end counts as unbounded demand, after which nothing is held back. */
        private void changeDemand(long change) {
            if (unasked != null) {
                synchronized (this) {
                    if (demand != Long.MAX_VALUE) {
                        demand = change < 0 ? Math.max(0, demand + change) : Operators.addCap(demand, change);
                    }
                    unasked.held(demand == 0);
                }
            }
        }
    }
}
