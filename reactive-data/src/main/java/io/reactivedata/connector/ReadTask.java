package io.reactivedata.connector;

import io.reactivedata.block.Block;
import java.io.Serializable;
import reactor.core.publisher.Flux;

/** A serializable description of one piece of a table. Reading it again gives the same rows in the same order. */
public interface ReadTask extends Serializable {
    TaskEstimate estimate();

    /**
     * Reads the piece as it is requested. Subscription, requests and cancel arrive one at a time on a worker, so a reader
     * that blocks is never closed in the middle of a read; {@link BlockReader#flux} suits those. A task must not wait for
     * another. One is read again after memory pressure or a {@link io.reactivedata.error.TransientException failure that
     * may pass}, and the engine skips the rows that it has.
     */
    Flux<Block> read(ReadContext context);
}
