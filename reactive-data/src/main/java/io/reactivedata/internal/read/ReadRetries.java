package io.reactivedata.internal.read;

import io.reactivedata.error.DataException;
import io.reactivedata.error.TransientException;
import io.reactivedata.error.internal.Backoff;
import io.reactivedata.error.internal.Causes;
import java.io.Serializable;
import java.time.Duration;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * When a read is tried again.
 *
 * @param count the most retries in a row. One that gets further starts the count anew.
 * @param firstPause the pause before the first; each later one is twice as long
 */
public record ReadRetries(int count, Duration firstPause) implements Serializable {
    private static final Duration MAX_PAUSE = Duration.ofMinutes(1);

    /** Completes when it is time for the next attempt, or fails with what the run should be told. */
    Mono<Void> pauseAfter(int failures, Throwable error) {
        if (!Causes.isTransient(error) || count == 0) {
            return Mono.error(error);
        }
        if (failures > count) {
            Object reason = error instanceof DataException ? error.getMessage() : error;
            return Mono.error(new TransientException(reason + " (tried " + failures + " times)", error));
        }
        Duration longest = firstPause.compareTo(MAX_PAUSE) > 0 ? firstPause : MAX_PAUSE;
        return Mono.delay(Backoff.after(failures, firstPause, longest, Causes.retryAfter(error)))
                .then();
    }

    /** Retries work that passes nothing on before it has succeeded. */
    public <T> Mono<T> around(Mono<T> work) {
        return work.retryWhen(Retry.from(failures -> failures.concatMap(
                failed -> pauseAfter((int) failed.totalRetries() + 1, failed.failure())
                        .thenReturn(true),
                0)));
    }
}
