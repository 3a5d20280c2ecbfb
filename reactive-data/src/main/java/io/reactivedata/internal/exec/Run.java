package io.reactivedata.internal.exec;

import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.spill.SpillArea;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One subscription to a plan, from its planning to its commits. */
final class Run {
    private final Scope scope;
    private final Planner planner;
    private final SpillArea spillArea;
    private final LongConsumer onMinimumBytes;
    private final Writes writes;

    Run(Scope scope, Planner planner, SpillArea spillArea, LongConsumer onMinimumBytes) {
        this.scope = scope;
        this.planner = planner;
        this.onMinimumBytes = onMinimumBytes;
        this.spillArea = spillArea;
        this.writes = new Writes(scope);
    }

    Planner planner() {
        return planner;
    }

    /** Plans, begins the writes, and returns the chosen output. No task starts before that is subscribed. */
    <T> Mono<Flux<T>> prepare(List<? extends Plan> roots, Function<Dataflow, Flux<T>> output) {
        return planner.plan(List.copyOf(roots))
                .doOnNext(plan -> onMinimumBytes.accept(plan.minimumBytes()))
                .map(plan -> output.apply(new Dataflow(plan, scope, plan.settings(), spillArea, writes)))
                .delayUntil(flux -> writes.begin());
    }

    /** Stops all work, and then commits or, given a cause, aborts. Fails with what the subscriber should be told. */
    Mono<Void> close(@Nullable Throwable cause) {
        Mono<Void> stopped = scope.stop();
        if (cause == null) {
            return stopped.then(Mono.defer(writes::commit));
        }
        Throwable error = cause instanceof DataException || cause instanceof CancellationException
                ? cause
                : new DataException("The run failed: " + cause, cause);
        return stopped.then(Mono.defer(() -> writes.abort(error)));
    }
}
