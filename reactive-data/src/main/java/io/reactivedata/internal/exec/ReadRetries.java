package io.reactivedata.internal.exec;

import io.reactivedata.error.DataException;
import io.reactivedata.error.FunctionException;
import io.reactivedata.error.TransientException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * When a read is tried again.
 *
 * @param count the most retries in a row. One that gets further starts the count anew.
 * @param firstPause the pause before the first; each later one is twice as long
 */
public record ReadRetries(int count, Duration firstPause) {
    private static final Duration MAX_PAUSE = Duration.ofMinutes(1);
    private static final int MAX_CAUSES = 20;
    private static final List<Class<? extends Exception>> PASSING = List.of(
            TransientException.class,
            SocketException.class,
            SocketTimeoutException.class,
            UnknownHostException.class,
            TimeoutException.class);

    /** Completes when it is time for the next attempt, or fails with what the run should be told. */
    Mono<Void> pauseAfter(int failures, Throwable error) {
        if (!canPass(error) || count == 0) {
            return Mono.error(error);
        }
        if (failures > count) {
            Object reason = error instanceof DataException ? error.getMessage() : error;
            return Mono.error(new TransientException(reason + " (tried " + failures + " times)", error));
        }
        double doubled = Math.scalb((double) firstPause.toMillis(), failures - 1);
        double longest = Math.min(doubled, (double) Math.max(MAX_PAUSE.toMillis(), firstPause.toMillis()));
        // Jitter keeps the tasks that failed together from coming back together.
        long millis = (long) (longest * ThreadLocalRandom.current().nextDouble(0.75, 1));
        return Mono.delay(Duration.ofMillis(millis)).then();
    }

    /** Retries work that passes nothing on before it has succeeded. */
    <T> Mono<T> around(Mono<T> work) {
        return work.retryWhen(Retry.from(failures -> failures.concatMap(
                failed -> pauseAfter((int) failed.totalRetries() + 1, failed.failure())
                        .thenReturn(true),
                0)));
    }

    private static boolean canPass(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .takeWhile(cause -> !(cause instanceof FunctionException))
                .anyMatch(cause -> PASSING.stream().anyMatch(type -> type.isInstance(cause)));
    }
}
