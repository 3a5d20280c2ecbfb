package io.reactivedata.internal.read;

import io.reactivedata.testing.Waits;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.test.StepVerifier;

class ReadRetriesTest {
    @ParameterizedTest
    @CsvSource({"1, 1000", "2, 2000", "4, 8000", "7, 60000", "2000, 60000"})
    void pausesDoubleUpToAMinute(int failures, long millis) {
        ReadRetries retries = new ReadRetries(Integer.MAX_VALUE, Duration.ofSeconds(1));

        StepVerifier.withVirtualTime(() -> retries.pauseAfter(failures, new TimeoutException()))
                .expectSubscription()
                .expectNoEvent(Duration.ofMillis(millis * 3 / 4 - 1))
                .thenAwait(Duration.ofMillis(millis / 4 + 1))
                .expectComplete()
                .verify(Waits.PATIENCE);
    }
}
