package io.reactivedata.connector;

import io.reactivedata.error.LineageException;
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

    /** Tells whether the rows have an end. If not, {@link #open} must give a {@link StreamTable}. */
    default boolean isBounded() {
        return true;
    }

    /** Tells whether a second run can read the source again. */
    default boolean isRepeatable() {
        return true;
    }

    /**
     * Describes the source for lineage, without I/O, so that a {@link Connector} or a catalog can make it again.
     *
     * @throws LineageException if it cannot be made again from data. The message says what to do instead.
     */
    default Description describe() {
        throw new LineageException("Cannot store a source that does not describe itself: implement describe()");
    }
}
