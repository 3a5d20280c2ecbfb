package io.reactivedata.internal.job;

import io.reactivedata.connector.Increment;
import io.reactivedata.connector.StreamTable;
import io.reactivedata.error.ReadException;
import io.reactivedata.internal.checkpoint.Advance;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.read.Reading;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One unbounded read, as its run's epochs see it: the increments of each, and how those have moved its position. */
public final class StreamInput implements Gate.Dealer<Increment> {
    private final Scan scan;
    private final StreamTable table;
    private final Scope scope;
    private final Gate<Increment> gate;
    private final Map<String, String> from = new HashMap<>();
    private final Map<String, String> to = new HashMap<>();
    private volatile @Nullable Increment first;

    /** @param position asked for only as following begins, which is after any replay */
    StreamInput(Scan scan, Supplier<Map<String, String>> position, Scope scope) {
        this.scan = scan;
        this.table = tableOf(scan);
        this.scope = scope;
        this.gate = new Gate<>(call(() -> table.follow(scan.request(), position.get())), this, scope);
    }

    /** Returns the increments of a read that runs without epochs, until a limit cancels it. */
    public static Flux<Increment> untilCancelled(Scan scan, Scope scope) {
        return scope.onWaiter(() -> tableOf(scan).follow(scan.request(), Map.of()))
                .onErrorMap(error -> Reading.failure(scan.read().source(), error));
    }

    private static StreamTable tableOf(Scan scan) {
        if (scan.table() instanceof StreamTable table) {
            return table;
        }
        throw new ReadException(
                "Cannot read " + scan.read().source() + ": it is unbounded, so it must open a StreamTable");
    }

    Gate<Increment> gate() {
        return gate;
    }

    /**
     * Takes the increment that is ready, and tells whether it has rows and so opens an epoch. It is taken now so that each
     * epoch gets further, even one whose operators want no rows.
     */
    Mono<Boolean> takeFirst(Slice slice) {
        return gate.during(slice)
                .take(1)
                .next()
                .filter(increment -> !increment.tasks().isEmpty())
                .doOnNext(increment -> first = increment)
                .hasElement();
    }

    Flux<Increment> during(Slice slice) {
        Increment taken = first;
        first = null;
        return taken == null ? gate.during(slice) : gate.during(slice).startWith(taken);
    }

    Flux<Increment> replay(Advance.Span span) {
        return span.to().isEmpty() ? Flux.empty() : call(() -> table.replay(scan.request(), span.from(), span.to()));
    }

    @Override
    public synchronized Optional<Gate.Portion<Increment>> deal(Increment increment, Slice slice) {
        Piece all = new Piece(increment.tasks(), 0);
        if (!increment.tasks().isEmpty() && !slice.admitWhole(all.rows(), all.bytes())) {
            return Optional.empty();
        }
        increment.from().forEach(from::putIfAbsent);
        to.putAll(increment.to());
        return Optional.of(new Gate.Portion<>(increment, null));
    }

    /** Returns how the position has moved since the last call. */
    synchronized Advance.Span takeSpan() {
        Advance.Span span = new Advance.Span(Map.copyOf(from), Map.copyOf(to));
        from.clear();
        to.clear();
        return span;
    }

    Mono<Void> acknowledge(Advance.Span span) {
        return span.to().isEmpty()
                ? Mono.empty()
                : call(() -> table.acknowledge(span.to())).then();
    }

    void stop() {
        if (!table.drain()) {
            gate.close();
        }
    }

    private <T> Flux<T> call(Supplier<Publisher<T>> work) {
        return scope.onWaiter(work)
                .onErrorMap(error -> Reading.failure(scan.read().source(), error));
    }
}
