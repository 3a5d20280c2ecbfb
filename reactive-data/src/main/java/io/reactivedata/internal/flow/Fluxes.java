package io.reactivedata.internal.flow;

import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reactor's operators with the settings that blocks need. */
public final class Fluxes {
    private Fluxes() {}

    /** Like {@code concatMap}, but with no prefetch, and an error of the input waits for the items made before it. */
    public static <T, R> Flux<R> expand(Flux<T> items, Function<T, Publisher<R>> expansion) {
        // Hidden, or concatMap would unpack the error by throwing it, which is fatal for some.
        return items.map(expansion)
                .onErrorResume(error -> Mono.just(Flux.<R>error(error).hide()))
                .concatMap(made -> made, 0);
    }
}
