package io.reactivedata.files.store;

import reactor.core.publisher.Mono;

/**
 * A claim that one process holds at a time, and that lapses when the process dies. One that lapses by time can also be lost
 * by a process that is only slow.
 */
public interface StoreLease {
    /** Fails with {@link LeaseLostException} if another process has had the claim since it was taken. */
    default Mono<Void> confirm() {
        return Mono.empty();
    }

    /** Removes the lease's file and gives up the claim. The claim is given up even if this fails. */
    Mono<Void> release();
}
