package io.reactivedata.kafka;

import io.reactivedata.connector.RunScope;
import java.util.concurrent.Callable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Makes blocking calls so that a slow broker holds up no worker, and the end of the run interrupts them. */
final class OffWorker {
    private OffWorker() {}

    static <T> T call(Callable<T> blocking) {
        return RunScope.current()
                .await(Mono.fromCallable(blocking).subscribeOn(Schedulers.boundedElastic()))
                .orElseThrow();
    }
}
