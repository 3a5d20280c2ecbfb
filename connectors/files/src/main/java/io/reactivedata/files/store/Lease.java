package io.reactivedata.files.store;

import reactor.core.publisher.Mono;

/** A claim that one process holds at a time, and that lapses when the process dies. */
public interface Lease {
    /** Removes the lease's file and gives up the claim. The claim is given up even if this fails. */
    Mono<Void> release();
}
