package io.reactivedata.connector;

import java.io.Serializable;
import reactor.core.publisher.Mono;

/**
 * Where rows come from: an immutable description that touches nothing until a run opens it. Its {@code toString} names
 * it in plans and errors.
 *
 * <p>The engine calls and subscribes to everything in this package on its workers, where blocking is allowed, and with
 * the subscriber's Reactor {@code Context}.
 */
public interface Source extends Serializable {
    /** Finds what there is to read, and its schema. Called once per run, and by {@code schema()} and {@code explain()}. */
    Mono<Table> open(OpenRequest request);

    /** Tells whether a second run can read the source again. */
    default boolean isRepeatable() {
        return true;
    }
}
