package io.reactivedata.internal.exec;

import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.job.Checkpointing;
import io.reactivedata.internal.job.Epochs;
import io.reactivedata.internal.job.JobSpec;
import io.reactivedata.internal.job.Resumption;
import io.reactivedata.internal.job.Slicer;
import io.reactivedata.internal.job.Slices;
import io.reactivedata.internal.job.TaskSlices;
import io.reactivedata.internal.lineage.PlanWriter;
import io.reactivedata.internal.operator.OpenMappers;
import io.reactivedata.internal.plan.Boundedness;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Plans;
import io.reactivedata.internal.plan.Slicing;
import io.reactivedata.internal.planner.Planner;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.snapshot.Bypass;
import io.reactivedata.internal.snapshot.RunSnapshots;
import io.reactivedata.internal.source.BlockFeed;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.wiring.Cluster;
import io.reactivedata.internal.wiring.Dataflow;
import io.reactivedata.internal.wiring.Outputs;
import io.reactivedata.internal.wiring.Wiring;
import io.reactivedata.internal.write.Writes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    private volatile @Nullable Cluster cluster;
    private final LongConsumer onMinimumBytes;
    private final OpenMappers mappers = new OpenMappers();
    private volatile Writes writes;
    private volatile Runnable afterCommit = () -> {};
    private volatile @Nullable Checkpointing checkpointing;

    Run(
            Scope scope,
            Planner planner,
            SpillArea spillArea,
            RunSnapshots snapshots,
            @Nullable Cluster cluster,
            LongConsumer onMinimumBytes) {
        this.cluster = cluster;
        this.scope = scope;
        this.planner = planner;
        this.onMinimumBytes = onMinimumBytes;
        this.spillArea = spillArea;
        this.snapshots = snapshots;
        this.writes = new Writes(scope, null, null);
    }

    Planner planner() {
        return planner;
    }

    /** Plans, begins the writes, and returns the chosen output. No task starts before that is subscribed. */
    <T> Mono<Flux<T>> prepare(List<? extends Plan> roots, Function<Outputs, Flux<T>> output) {
        return prepare(List.copyOf(roots), JobSpec.of(List.of()), output);
    }

    /** Does the same for a job, which goes on from its checkpoint if it has one. */
    <T> Mono<Flux<T>> prepare(JobSpec job, Function<Outputs, Flux<T>> output) {
        return prepare(job.roots(), job, output);
    }

    private <T> Mono<Flux<T>> prepare(List<Plan> roots, JobSpec job, Function<Outputs, Flux<T>> output) {
        scope.meter().run().lineage().offer(() -> PlanWriter.write(roots).toJson());
        place(roots);
        boolean endless = Boundedness.check(roots);
        Path folder = job.checkpoint();
        Mono<RunPlan> planned = folder == null
                ? fromSnapshots(roots).flatMap(planner::plan)
                : checkpointIn(folder)
                        .plan(planner, Bypass.of(roots), endless)
                        .doOnNext(plan -> Bypass.requireSameInput(roots, plan.graph()));
        return planned.doOnNext(plan -> onMinimumBytes.accept(cluster == null ? plan.minimumBytes() : 0))
                .map(plan -> output.apply(outputsOf(plan, job, endless)))
                .delayUntil(flux -> writes.begin());
    }

    /** A share of a streaming split or a window of blocks has come to this process, so what is done with it stays here. */
    private void place(List<Plan> roots) {
        Cluster offered = cluster;
        if (offered == null) {
            return;
        }
        if (Plans.inputsFirst(roots, any -> true).stream()
                .anyMatch(node -> node instanceof Plan.Read read && read.source() instanceof BlockFeed)) {
            cluster = null;
        } else {
            offered.check(roots);
        }
    }

    private Mono<List<Plan>> fromSnapshots(List<Plan> roots) {
        Cluster keeper = cluster;
        return keeper == null
                ? snapshots.substitute(roots)
                : snapshots.awaitEager(roots).then(Mono.fromSupplier(() -> keeper.substitute(roots)));
    }

    private Outputs outputsOf(RunPlan plan, JobSpec job, boolean endless) {
        Ledger ledger = checkpointing == null ? null : checkpointing.ledger();
        Optional<Ledger> sliced = Optional.ofNullable(ledger)
                .filter(any -> !endless && Slicing.obstacle(plan.graph()).isEmpty());
        Cluster remote = cluster;
        if (remote != null) {
            TaskSlices slices = sliced.map(held -> new TaskSlices(job.cadence(), held, plan, remote.slots()))
                    .orElse(null);
            goOnFrom(ledger, endless, slices);
            return outputsOf(remote.wiringOf(plan, writes, slices, scope), plan, null);
        }
        Slices slices =
                sliced.map(held -> new Slices(job.cadence(), held, plan, scope)).orElse(null);
        goOnFrom(ledger, endless, slices);
        Epochs epochs = endless ? new Epochs(job, ledger, plan.graph(), writes, scope) : null;
        return outputsOf(
                new Dataflow(plan, scope, spillArea, writes, mappers, snapshots, slices, epochs), plan, epochs);
    }

    /** Has the writes go on from the job's checkpoint, if it has one. A stream's epochs resume by themselves. */
    private void goOnFrom(@Nullable Ledger ledger, boolean endless, @Nullable Slicer slicer) {
        if (ledger != null) {
            Resumption resumption = endless ? null : new Resumption(ledger, slicer, scope);
            writes = new Writes(scope, ledger.origin().orElseThrow().jobId(), resumption);
        }
    }

    private Outputs outputsOf(Wiring flow, RunPlan plan, @Nullable Epochs epochs) {
        afterCommit = flow::committed;
        return new Outputs(flow, plan, writes, epochs, scope, spillArea);
    }

    /** Returns the checkpoint in a folder, which the end of the run lets go. */
    Checkpointing checkpointIn(Path folder) {
        Checkpointing held = new Checkpointing(folder, scope);
        checkpointing = held;
        return held;
    }

    /** Stops all work, and then commits or, given a cause, aborts. Fails with what the subscriber should be told. */
    Mono<Void> close(@Nullable Throwable cause) {
        Mono<Void> released =
                snapshots.end().then(Mono.defer(() -> checkpointing == null ? Mono.empty() : checkpointing.close()));
        return writes.stopAndSettle(mappers, cause)
                .doOnSuccess(committed -> afterCommit.run())
                .onErrorResume(error -> released.onErrorComplete().then(Mono.error(error)))
                .then(released);
    }
}
