package io.reactivedata;

import io.reactivedata.internal.exec.LocalEngine;
import io.reactivedata.internal.plan.SnapshotLease;
import java.lang.ref.Reference;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * What a dataset holds besides its plan, and hands on to those made from it.
 *
 * @param engines those given to {@link Dataset#on}
 * @param leases the snapshots that its runs start from
 * @param eager whether each further step starts at once
 */
record Backing(Set<Engine> engines, Set<SnapshotLease> leases, boolean eager) {
    static final Backing NONE = new Backing(Set.of(), Set.of(), false);

    Backing and(Backing other) {
        return new Backing(both(engines, other.engines), both(leases, other.leases), eager || other.eager);
    }

    Backing on(Engine engine) {
        return new Backing(both(engines, Set.of(engine)), leases, eager);
    }

    Backing holdingOnly(SnapshotLease lease) {
        return new Backing(engines, Set.of(lease), eager);
    }

    Backing eager(boolean atOnce) {
        return new Backing(engines, leases, atOnce);
    }

    /** Starts a run for each subscriber, on the engine that it calls for. The leases last until the run has ended. */
    @SuppressWarnings("ReachabilityFenceUsage") // doFinally is the finally of a flux.
    <T> Flux<T> run(Function<LocalEngine, Flux<T>> run) {
        Flux<T> items = Flux.deferContextual(context -> run.apply(Engine.choose(engines, context)));
        return leases.isEmpty() ? items : items.doFinally(end -> Reference.reachabilityFence(leases));
    }

    <T> Mono<T> ask(Function<LocalEngine, Mono<T>> question) {
        return run(engine -> question.apply(engine).flux()).singleOrEmpty();
    }

    private static <E> Set<E> both(Set<E> some, Set<E> more) {
        return Stream.concat(some.stream(), more.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
