package io.reactivedata.internal.flow;

import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/** Reactor's operators with the settings that blocks need. */
public final class Fluxes {
    private Fluxes() {}

    /** Like {@code concatMap}, but with no prefetch, and an error of the input waits for the items made before it. */
    public static <T, R> Flux<R> expand(Flux<T> items, Function<T, Publisher<R>> expansion) {
        return items.concatMapDelayError(expansion, false, 0);
    }
}
