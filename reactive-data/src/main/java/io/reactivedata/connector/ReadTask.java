package io.reactivedata.connector;

import io.reactivedata.block.Block;
import java.io.Serializable;
import reactor.core.publisher.Flux;

/** A serializable description of one piece of a table. Reading it again gives the same rows in the same order. */
public interface ReadTask extends Serializable {
    TaskEstimate estimate();

    /**
     * Reads the piece as it is requested. Subscription, requests and cancel arrive one at a time on a worker, so a reader
     * that blocks is never closed in the middle of a read; {@link BlockReader#flux} suits those. Tasks are started in
     * order, and one may wait for something that an earlier one finds out before its first block.
     */
    Flux<Block> read(ReadContext context);
}
