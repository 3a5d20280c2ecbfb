package io.reactivedata.internal.exchange;

import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.spill.Stash;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

/** All that an exchange needs of its run: memory, a place to spill, and threads. */
public record Workspace(Scope scope, SpillArea spillArea) {
    public boolean hasRoomFor(long bytes) {
        return scope.hasRoomFor(bytes);
    }

    /** Counts memory as used until the result is disposed. */
    public Disposable hold(String owner, long bytes) {
        Reservation memory = scope.reserve(owner);
        memory.take(bytes);
        return memory::close;
    }

    public Stash openStash(String owner) {
        return Stash.open(owner, scope, spillArea);
    }

    /** Runs work on a thread that may compute, and wait for the disk. */
    public <T> Flux<T> onWorker(Publisher<T> work) {
        return scope.onWorker(work);
    }
}
