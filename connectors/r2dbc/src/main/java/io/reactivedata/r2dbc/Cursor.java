package io.reactivedata.r2dbc;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** Takes the items of a flux one at a time, for a reader that waits for each. */
final class Cursor<T> extends BaseSubscriber<T> {
    private final Sinks.Empty<T> end = Sinks.empty();
    private volatile Sinks.One<T> item = Sinks.one();
    private @Nullable Flux<T> unopened;

    Cursor(Flux<T> items) {
        unopened = items;
    }

    /** Gives the next item, or nothing at the end. The first call subscribes, with its caller's context. */
    Mono<T> next() {
        return Mono.deferContextual(context -> {
            Sinks.One<T> asked = Sinks.one();
            item = asked;
            if (unopened != null) {
                unopened.contextWrite(context).subscribe(this);
                unopened = null;
            }
            // Subscribed before the request, or an end that follows the last item could overtake it.
            CompletableFuture<T> first =
                    Mono.firstWithSignal(asked.asMono(), end.asMono()).toFuture();
            request(1);
            return Mono.fromFuture(first);
        });
    }

    @Override
    protected void hookOnSubscribe(Subscription subscription) {}

    @Override
    protected void hookOnNext(T value) {
        item.emitValue(value, Sinks.EmitFailureHandler.FAIL_FAST);
    }

    @Override
    protected void hookOnComplete() {
        end.emitEmpty(Sinks.EmitFailureHandler.FAIL_FAST);
    }

    @Override
    protected void hookOnError(Throwable error) {
        end.emitError(error, Sinks.EmitFailureHandler.FAIL_FAST);
    }
}
