package io.reactivedata.connector;

import io.reactivedata.error.LineageException;
import java.io.Serializable;
import reactor.core.publisher.Mono;

/**
 * Where rows go: an immutable description that touches nothing until a run begins a transaction on it. Its
 * {@code toString} names it in plans and errors.
 */
public interface Sink extends Serializable {
    /**
     * Checks that the rows can be written and prepares for one epoch of them, before the first read task starts.
     * Completing empty declines the write: its rows are dropped, and there is nothing to commit.
     */
    Mono<Transaction> begin(WriteContext context);

    /**
     * Describes the sink for lineage, without I/O, so that a {@link Connector} or a catalog can make it again.
     *
     * @throws LineageException if it cannot be made again from data. The message says what to do instead.
     */
    default Description describe() {
        throw new LineageException("Cannot store a sink that does not describe itself: implement describe()");
    }
}
