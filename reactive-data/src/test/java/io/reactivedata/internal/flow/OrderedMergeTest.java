package io.reactivedata.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;
import reactor.test.publisher.TestPublisher;
import reactor.util.context.Context;

class OrderedMergeTest {
    private final List<TestPublisher<String>> outputs =
            Stream.generate(TestPublisher::<String>create).limit(4).toList();

    private Flux<String> merged(MemoryBudget budget, int concurrency) {
        Workers unused = new Workers("unused", 1);
        Flux<Task<String>> tasks = Flux.fromIterable(outputs).map(output -> new Task<>(100, output.flux(), item -> 10));
        return new OrderedMerge<>(
                "test", tasks, concurrency, new Window(3, 3), new Scope(unused, unused, budget, Context.empty()));
    }

    private long startedTasks() {
        return outputs.stream().filter(TestPublisher::wasSubscribed).count();
    }

    @Test
    void outputKeepsTheOrderOfTheTasksAndAnErrorItsPlace() {
        StepVerifier.create(merged(new MemoryBudget(10_000), 4))
                .then(() -> outputs.get(2).error(new IOException("third")))
                .then(() -> outputs.get(1).emit("b"))
                .then(() -> outputs.get(0).emit("a"))
                .expectNext("a", "b")
                .verifyErrorMessage("third");
        outputs.get(3).assertWasNotSubscribed();
    }

    @Test
    void tasksStartOnlyOnDemandAndWithinTheConcurrency() {
        StepVerifier.create(merged(new MemoryBudget(10_000), 2), 0)
                .then(() -> assertThat(startedTasks()).isZero())
                .thenRequest(1)
                .then(() -> assertThat(startedTasks()).isEqualTo(2))
                .thenCancel()
                .verify();
    }

    @Test
    void theHeadIsAdmittedWithoutMemoryAndNoOtherIs() {
        StepVerifier.create(merged(new MemoryBudget(1), 4))
                .then(() -> assertThat(startedTasks()).isOne())
                .then(() -> outputs.get(0).emit("a"))
                .expectNext("a")
                .then(() -> assertThat(startedTasks()).isEqualTo(2))
                .thenCancel()
                .verify();
    }

    @Test
    void aCancelReturnsTheMemoryOfQueuedItems() {
        MemoryBudget budget = new MemoryBudget(10_000);
        StepVerifier.create(merged(budget, 4))
                .then(() -> outputs.get(1).next("b", "c"))
                .then(() -> assertThat(budget.used()).isEqualTo(3 * 100 + 2 * 10))
                .thenCancel()
                .verify();

        assertThat(budget.used()).isZero();
        outputs.subList(0, 3).forEach(TestPublisher::assertCancelled);
    }
}
