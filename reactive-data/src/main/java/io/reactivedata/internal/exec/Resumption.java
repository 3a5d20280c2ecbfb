package io.reactivedata.internal.exec;

import io.reactivedata.connector.ResumableSink;
import io.reactivedata.internal.checkpoint.CheckpointSettings;
import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.Origin;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.lineage.PlanWriter;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Slicing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One run's dealings with its job's checkpoint: it takes it, checks that it fits, and goes on from it. */
final class Resumption {
    private final CheckpointSettings settings;
    private final Scope scope;
    private final Ledger ledger;
    private final Fit fit;
    private volatile @Nullable Slices slices;

    Resumption(CheckpointSettings settings, Scope scope) {
        this.settings = settings;
        this.scope = scope;
        this.ledger = new Ledger(settings.folder(), scope::isStopped);
        this.fit = new Fit(settings.folder(), ledger);
    }

    /** Plans the job as its first run did. A checkpoint that holds no progress yet takes any plan. */
    Mono<RunPlan> plan(Planner planner, List<Plan> roots) {
        Mono<List<String>> described = blocking(() -> {
            Fit.requireResumable(roots);
            List<String> nodes = PlanWriter.fingerprints(roots);
            ledger.open();
            fit.checkPlan(nodes);
            return nodes;
        });
        return described.flatMap(nodes -> planner.plan(roots, fit::open)
                .flatMap(plan -> blocking(() -> {
                    if (fit.origin().isEmpty()) {
                        ledger.begin(Fit.originOf(
                                jobId().orElseGet(() -> UUID.randomUUID().toString()), nodes, plan));
                    }
                    fit.checkCuts(plan);
                    slices = Slicing.obstacle(plan.graph()).isPresent()
                            ? null
                            : new Slices(settings, ledger, plan, scope);
                    return plan;
                })));
    }

    Optional<String> jobId() {
        return ledger.origin().map(Origin::jobId);
    }

    Progress progress() {
        return ledger.progress();
    }

    /** Returns what runs the plan in slices, unless that needs all its input at once. */
    Optional<Slices> slices() {
        return Optional.ofNullable(slices);
    }

    /** Stages what earlier runs have left to do. The plan has been wired once. */
    Mono<Void> stageRest(Writes writes, Runnable wireAgain) {
        if (progress().phase() != Progress.Phase.READING) {
            return Mono.empty();
        }
        return slices().map(sliced -> sliced.stageAll(writes, wireAgain))
                .orElseGet(writes::runAll)
                .then(Mono.defer(() -> writes.secure(true)));
    }

    /** Records that everything is staged, commits, and records that. */
    Mono<Void> commit(Writes writes) {
        Mono<Void> staged = progress().phase() != Progress.Phase.READING
                ? Mono.empty()
                : writes.finishRejects().then(toTheEnd(() -> {
                    writes.secureRejects();
                    ledger.record(new Progress(Progress.Phase.COMMITTING, Map.of(), writes.claim()));
                }));
        Mono<Void> finished = progress().phase() == Progress.Phase.FINISHED
                ? Mono.empty()
                : toTheEnd(() -> ledger.record(progress().finished()));
        return writes.commitAfter(staged).then(finished);
    }

    /** Forgets the job's progress, and then has the sinks remove what it has staged. */
    Mono<Void> discard(List<Plan> roots) {
        Mono<String> forgotten = blocking(() -> {
            ledger.open();
            Origin old = ledger.origin().orElse(null);
            if (old == null) {
                return null;
            }
            // The id stays until the sinks are done, so that this can be repeated after a failure.
            ledger.begin(old);
            return old.jobId();
        });
        return forgotten.flatMap(jobId -> Flux.fromIterable(Fit.sinksOf(roots))
                .ofType(ResumableSink.class)
                .concatMap(sink -> scope.onWaiter(() -> sink.discard(jobId)), 1)
                .then(toTheEnd(ledger::clear)));
    }

    Mono<Void> close() {
        return toTheEnd(ledger::close);
    }

    private <T> Mono<T> blocking(Callable<@Nullable T> work) {
        return scope.onWaiter(() -> Mono.fromCallable(work)).singleOrEmpty();
    }

    private Mono<Void> toTheEnd(Runnable work) {
        return scope.toTheEnd(() -> Mono.fromRunnable(work));
    }
}
