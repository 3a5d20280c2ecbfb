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

/** The workspace of a run on the local engine. */
public record RunWorkspace(Scope scope, SpillArea spillArea, int threads) implements Workspace {
    @Override
    public boolean hasRoomFor(long bytes) {
        return scope.hasRoomFor(bytes);
    }

    @Override
    public Disposable hold(String owner, long bytes) {
        Reservation memory = scope.reserve(owner);
        memory.take(bytes);
        return memory::close;
    }

    @Override
    public Stash openStash(String owner) {
        return Stash.open(owner, scope, spillArea);
    }

    @Override
    public <T> Flux<T> onWorker(Publisher<T> work) {
        return scope.onWorker(work);
    }

    @Override
    public <T> Flux<T> inParallel(String name, Flux<Task<T>> tasks) {
        return Flux.defer(() -> {
            Window window = new Window(threads, 2 * threads + 1);
            return new OrderedMerge<>(name, tasks, threads, window, scope).doOnNext(item -> window.widen());
        });
    }
}
