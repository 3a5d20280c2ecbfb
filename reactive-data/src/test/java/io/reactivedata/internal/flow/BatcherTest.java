package io.reactivedata.internal.flow;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import reactor.test.StepVerifier;
import reactor.test.publisher.TestPublisher;

class BatcherTest {
    private static final Duration WAIT = Duration.ofSeconds(1);
    private final TestPublisher<Integer> items = TestPublisher.create();

    private StepVerifier.FirstStep<List<Integer>> batchesOfThree(long requested) {
        return StepVerifier.withVirtualTime(() -> new Batcher<>(items, 3, WAIT, Runnable::run), requested);
    }

    @Test
    void aBatchLeavesWhenItIsFullOrHasWaited() {
        batchesOfThree(9)
                .then(() -> items.next(1, 2, 3, 4))
                .expectNext(List.of(1, 2, 3))
                .expectNoEvent(WAIT)
                .expectNext(List.of(4))
                .then(() -> items.emit(5))
                .expectNext(List.of(5))
                .verifyComplete();
    }

    @Test
    void slowDemandOverflowsNothing() {
        batchesOfThree(0)
                .then(() -> items.assertMaxRequested(0))
                .thenRequest(1)
                .then(() -> items.next(1))
                .thenAwait(WAIT)
                .expectNext(List.of(1))
                .then(() -> items.next(2, 3).assertMaxRequested(0))
                .expectNoEvent(WAIT.multipliedBy(10))
                .thenRequest(1)
                .expectNext(List.of(2, 3))
                .thenCancel()
                .verify();
        items.assertCancelled();
    }

    @Test
    void itemsComeBeforeTheErrorThatFollowedThem() {
        batchesOfThree(9)
                .then(() -> items.next(1).error(new IOException("gone")))
                .expectNext(List.of(1))
                .verifyErrorMessage("gone");
    }
}
