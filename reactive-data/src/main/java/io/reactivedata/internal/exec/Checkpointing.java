package io.reactivedata.internal.exec;

import io.reactivedata.connector.ResumableSink;
import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.Origin;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.lineage.PlanWriter;
import io.reactivedata.internal.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One run's hold on its job's checkpoint: it takes it, plans the job to fit it, and lets it go. */
final class Checkpointing {
    private final Scope scope;
    private final Ledger ledger;
    private final Fit fit;

    Checkpointing(Path folder, Scope scope) {
        this.scope = scope;
        this.ledger = new Ledger(folder, scope::isStopped);
        this.fit = new Fit(folder, ledger);
    }

    Ledger ledger() {
        return ledger;
    }

    /** Plans the job as its first run did. A checkpoint that holds no progress yet takes any plan. */
    Mono<RunPlan> plan(Planner planner, List<Plan> roots, boolean endless) {
        Mono<List<String>> described = blocking(() -> {
            Fit.requireResumable(roots, endless);
            List<String> nodes = PlanWriter.fingerprints(roots);
            ledger.open();
            fit.checkPlan(nodes);
            return nodes;
        });
        return described.flatMap(nodes -> planner.plan(roots, fit::open)
                .flatMap(plan -> blocking(() -> {
                    if (fit.origin().isEmpty()) {
                        String jobId = ledger.origin()
                                .map(Origin::jobId)
                                .orElseGet(() -> UUID.randomUUID().toString());
                        ledger.begin(Fit.originOf(jobId, nodes, plan));
                    }
                    fit.checkCuts(plan);
                    return plan;
                })));
    }

    /** Forgets the job's progress, and then has the sinks remove what it has staged. */
    Mono<Void> discard(List<Plan> roots) {
        Mono<String> forgotten = blocking(() -> {
            ledger.open();
            // The id stays until the sinks are done, so that this can be repeated after a failure.
            ledger.origin().ifPresent(ledger::begin);
            return ledger.origin().map(Origin::jobId).orElse(null);
        });
        return forgotten.flatMap(jobId -> Flux.fromIterable(Fit.sinksOf(roots))
                .ofType(ResumableSink.class)
                .concatMap(sink -> scope.onWaiter(() -> sink.discard(jobId)), 1)
                .then(scope.toTheEnd(() -> Mono.fromRunnable(ledger::clear))));
    }

    Mono<Void> close() {
        return scope.toTheEnd(() -> Mono.fromRunnable(ledger::close));
    }

    private <T> Mono<T> blocking(Callable<@Nullable T> work) {
        return scope.onWaiter(() -> Mono.fromCallable(work)).singleOrEmpty();
    }
}
