package io.reactivedata.internal.exchange;

import io.reactivedata.internal.flow.OrderedMerge;
import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.flow.Window;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.spill.Stash;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

/** All that an exchange needs of its run: memory, a place to spill, and threads. */
public record Workspace(Scope scope, SpillArea spillArea, int threads) {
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

    /** Runs tasks, side by side as far as threads and memory allow, and emits their output in order. */
    public <T> Flux<T> inParallel(String name, Flux<Task<T>> tasks) {
        return inParallel(name, tasks, threads);
    }

    /** Does the same with at most so many at once. */
    public <T> Flux<T> inParallel(String name, Flux<Task<T>> tasks, int most) {
        return Flux.defer(() -> {
            Window window = new Window(most, 2 * most + 1);
            return new OrderedMerge<>(name, tasks, most, window, scope).doOnNext(item -> window.widen());
        });
    }
}
