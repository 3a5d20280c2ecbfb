package io.reactivedata.internal.exec;

import io.reactivedata.error.DataException;
import io.reactivedata.internal.checkpoint.CheckpointSettings;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.operator.OpenMappers;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.snapshot.Bypass;
import io.reactivedata.internal.snapshot.RunSnapshots;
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
    private final RunSnapshots snapshots;
    private final LongConsumer onMinimumBytes;
    private final OpenMappers mappers = new OpenMappers();
    private volatile Writes writes;
    private volatile @Nullable Resumption resumption;

    Run(Scope scope, Planner planner, SpillArea spillArea, RunSnapshots snapshots, LongConsumer onMinimumBytes) {
        this.scope = scope;
        this.planner = planner;
        this.onMinimumBytes = onMinimumBytes;
        this.spillArea = spillArea;
        this.snapshots = snapshots;
        this.writes = new Writes(scope, null);
    }

    Planner planner() {
        return planner;
    }

    /** Plans, begins the writes, and returns the chosen output. No task starts before that is subscribed. */
    <T> Mono<Flux<T>> prepare(List<? extends Plan> roots, Function<Dataflow, Flux<T>> output) {
        return prepare(snapshots.substitute(List.copyOf(roots)).flatMap(planner::plan), output);
    }

    /** Does the same for a job, which goes on from its checkpoint if it has one. */
    <T> Mono<Flux<T>> prepare(JobSpec job, Function<Dataflow, Flux<T>> output) {
        CheckpointSettings checkpoint = job.checkpoint();
        if (checkpoint == null) {
            return prepare(job.writes(), output);
        }
        Resumption resumed = new Resumption(checkpoint, scope);
        resumption = resumed;
        writes = new Writes(scope, resumed);
        return prepare(
                resumed.plan(planner, Bypass.of(job.roots()))
                        .doOnNext(plan -> Bypass.requireSameInput(job.roots(), plan.graph())),
                output);
    }

    Mono<Void> discard(CheckpointSettings checkpoint, List<Plan> roots) {
        Resumption discarded = new Resumption(checkpoint, scope);
        resumption = discarded;
        return discarded.discard(roots);
    }

    private <T> Mono<Flux<T>> prepare(Mono<RunPlan> planned, Function<Dataflow, Flux<T>> output) {
        return planned.doOnNext(plan -> onMinimumBytes.accept(plan.minimumBytes()))
                .map(plan ->
                        output.apply(new Dataflow(plan, scope, plan.settings(), spillArea, writes, mappers, snapshots)))
                .delayUntil(flux -> writes.begin());
    }

    /** Stops all work, and then commits or, given a cause, aborts. Fails with what the subscriber should be told. */
    Mono<Void> close(@Nullable Throwable cause) {
        Mono<Void> released =
                snapshots.end().then(Mono.defer(() -> resumption == null ? Mono.empty() : resumption.close()));
        return scope.stop()
                .then(mappers.close(scope, cause))
                .flatMap(outcome -> settle(outcome.orElse(null)))
                .onErrorResume(error -> released.onErrorComplete().then(Mono.error(error)))
                .then(released);
    }

    private Mono<Void> settle(@Nullable Throwable cause) {
        if (cause == null) {
            return writes.commit().then(Mono.fromRunnable(snapshots::committed));
        }
        Throwable error = cause instanceof DataException || cause instanceof CancellationException
                ? cause
                : new DataException("The run failed: " + cause, cause);
        return writes.abort(error);
    }
}
