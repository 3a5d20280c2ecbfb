package io.reactivedata.internal.exchange;

import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.spill.Stash;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

/** All that the sides of an exchange need of the process that they run in: memory, a place to spill, and threads. */
public interface Workspace {
    boolean hasRoomFor(long bytes);

    /** Counts memory as used until the result is disposed. */
    Disposable hold(String owner, long bytes);

    Stash openStash(String owner);

    /** Runs work on a thread that may compute, and wait for the disk. */
    <T> Flux<T> onWorker(Publisher<T> work);

    /** Runs tasks, side by side as far as threads and memory allow, and emits their output in order. */
    <T> Flux<T> inParallel(String name, Flux<Task<T>> tasks);
}
