package io.reactivedata.internal.job;

import io.reactivedata.connector.ResumableSink;
import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.Origin;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.lineage.PlanWriter;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.planner.Planner;
import io.reactivedata.internal.planner.RunPlan;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One run's hold on its job's checkpoint: it takes it, plans the job to fit it, and lets it go. */
public final class Checkpointing {
    private final Scope scope;
    private final Ledger ledger;
    private final Fit fit;

    public Checkpointing(Path folder, Scope scope) {
        this.scope = scope;
        this.ledger = new Ledger(folder, scope::isStopped);
        this.fit = new Fit(folder, ledger);
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Plans the job as its first run did. A checkpoint that holds no progress yet takes any plan. */
    public Mono<RunPlan> plan(Planner planner, List<Plan> roots, boolean endless) {
        Mono<List<String>> described = blocking(() -> {
            Fit.requireResumable(roots, endless);
            List<String> nodes = PlanWriter.fingerprints(roots);
            ledger.open();
            fit.checkPlan(nodes);
            return nodes;
        });
        return described.flatMap(nodes -> planner.plan(roots, fit::open)
                .delayUntil(plan -> fit.origin().isPresent()
                        ? Mono.<Void>fromRunnable(() -> fit.checkCuts(plan))
                        : startOver(roots, Fit.originOf(UUID.randomUUID().toString(), nodes, plan))));
    }

    /** A job starts under a new id, since sinks would decline what they have committed under the old. */
    private Mono<Void> startOver(List<Plan> roots, Origin origin) {
        return discardStaged(roots).then(scope.undivided(Mono.fromRunnable(() -> ledger.begin(origin))));
    }

    /** Forgets the job's progress, and then has the sinks remove what it has staged. */
    public Mono<Void> discard(List<Plan> roots) {
        Mono<Void> forgotten = scope.undivided(Mono.fromRunnable(() -> {
            ledger.open();
            // The id stays until the sinks are done, so that a failure leaves them to the next call or run.
            ledger.origin().ifPresent(ledger::begin);
        }));
        return forgotten
                .then(Mono.defer(() -> discardStaged(roots)))
                .then(scope.undivided(Mono.fromRunnable(ledger::clear)));
    }

    private Mono<Void> discardStaged(List<Plan> roots) {
        return Mono.justOrEmpty(ledger.origin())
                .flatMap(old -> Flux.fromIterable(Fit.sinksOf(roots))
                        .ofType(ResumableSink.class)
                        .concatMap(sink -> scope.onWaiter(() -> sink.discard(old.jobId())), 1)
                        .then());
    }

    public Mono<Void> close() {
        return scope.toTheEnd(() -> Mono.fromRunnable(ledger::close));
    }

    private <T> Mono<T> blocking(Callable<@Nullable T> work) {
        return scope.onWaiter(() -> Mono.fromCallable(work)).singleOrEmpty();
    }
}
