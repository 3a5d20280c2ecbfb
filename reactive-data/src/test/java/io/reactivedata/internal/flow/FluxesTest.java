package io.reactivedata.internal.flow;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;
import reactor.test.publisher.TestPublisher;

class FluxesTest {
    @Test
    void anErrorWaitsForTheItemsMadeBeforeIt() {
        TestPublisher<Integer> counts = TestPublisher.create();

        StepVerifier.create(Fluxes.expand(counts.flux(), count -> Flux.range(0, count)), 1)
                .then(() -> counts.next(3).error(new IOException("late")))
                .expectNext(0)
                .thenRequest(2)
                .expectNext(1, 2)
                .verifyErrorMessage("late");
    }
}
