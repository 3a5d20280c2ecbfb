package io.reactivedata.files;

import io.reactivedata.error.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Runs many small blocking jobs on the workers without blocking one on another. */
final class Parallel {
    /** Enough to even out the workers' loads, and few enough that handing them out costs nothing. */
    private static final int MAX_BATCHES = 256;

    private static final int BATCHES_AT_ONCE = 64;

    private Parallel() {}

    /** Returns the outcomes in order. Of several failures it reports the first in that order, whatever the timing. */
    static <T> Mono<List<T>> map(int count, Scheduler workers, IntFunction<T> job) {
        int batches = Math.min(count, MAX_BATCHES);
        Scheduler scheduler = batches > 1 ? workers : Schedulers.immediate();
        return Mono.defer(() -> {
            AtomicInteger firstFailed = new AtomicInteger(batches);
            return Flux.range(0, batches)
                    .flatMapSequential(
                            batch -> Mono.fromSupplier(() -> run(job, count, batches, batch, firstFailed))
                                    .subscribeOn(scheduler),
                            BATCHES_AT_ONCE,
                            1)
                    // Waiting for all batches means that none still has a file open when a failure is signalled.
                    .collectList()
                    .flatMapMany(Flux::fromIterable)
                    .concatMap(outcomes -> outcomes)
                    .collectList();
        });
    }

    private static <T> Flux<T> run(IntFunction<T> job, int count, int batches, int batch, AtomicInteger firstFailed) {
        List<T> outcomes = new ArrayList<>();
        try {
            long end = (long) count * (batch + 1) / batches;
            for (int i = (int) ((long) count * batch / batches); i < end && batch < firstFailed.get(); i++) {
                outcomes.add(job.apply(i));
            }
            return Flux.fromIterable(outcomes);
        } catch (RuntimeException | Error e) {
            firstFailed.accumulateAndGet(batch, Math::min);
            // Reactor would let an Error kill the worker, and the run would hang.
            return Flux.error(e instanceof Error ? new DataException("Cannot work on the files: " + e, e) : e);
        }
    }
}
