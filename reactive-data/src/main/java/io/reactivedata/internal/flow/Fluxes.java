package io.reactivedata.internal.flow;

import java.util.function.Function;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reactor's operators with the settings that blocks need. */
public final class Fluxes {
    private Fluxes() {}

    /** Cancels before any request. Not subscribing would leave a shared input keeping its items for later. */
    public static <T> void decline(Flux<T> items) {
        items.subscribe(new BaseSubscriber<>() {
            @Override
            protected void hookOnSubscribe(Subscription subscription) {
                cancel();
            }
        });
    }

    /** Like {@code concatMap}, but with no prefetch, and an error of the input waits for the items made before it. */
    public static <T, R> Flux<R> expand(Flux<T> items, Function<T, Publisher<R>> expansion) {
        // Hidden, or concatMap would unpack the error by throwing it, which is fatal for some.
        return items.map(expansion)
                .onErrorResume(error -> Mono.just(Flux.<R>error(error).hide()))
                .concatMap(made -> made, 0);
    }
}
