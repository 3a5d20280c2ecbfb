package io.reactivedata.kafka;

import io.reactivedata.Job;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** A job with short epochs that runs beside the test. */
final class Running implements AutoCloseable {
    private final Sinks.Empty<Void> stop = Sinks.empty();
    private final CompletableFuture<?> outcome;

    Running(Job job) {
        outcome =
                job.every(Duration.ofMillis(50)).stopOn(stop.asMono()).execute().toFuture();
    }

    /** Waits for a condition, and fails at once if the job does. */
    Running await(Callable<Boolean> condition) {
        TestTopic.await(() -> outcome.isDone() || condition.call());
        if (outcome.isDone()) {
            awaitEnd();
        }
        return this;
    }

    void awaitEnd() {
        Mono.fromFuture(outcome).block(TestTopic.PATIENCE);
    }

    void stop() {
        stop.emitEmpty(Sinks.EmitFailureHandler.FAIL_FAST);
        awaitEnd();
    }

    @Override
    public void close() {
        outcome.cancel(false);
    }
}
