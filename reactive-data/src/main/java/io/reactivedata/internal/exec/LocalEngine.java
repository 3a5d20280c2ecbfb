package io.reactivedata.internal.exec;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.internal.flow.Admission;
import io.reactivedata.internal.flow.MemoryBudget;
import io.reactivedata.internal.flow.Outlet;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import io.reactivedata.internal.flow.Workers;
import io.reactivedata.internal.job.Committed;
import io.reactivedata.internal.job.JobSpec;
import io.reactivedata.internal.monitor.RunMeter;
import io.reactivedata.internal.monitor.TaskMeter;
import io.reactivedata.internal.plan.Boundedness;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.Graph;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Slicing;
import io.reactivedata.internal.planner.EngineSettings;
import io.reactivedata.internal.planner.Explanation;
import io.reactivedata.internal.planner.Planner;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.snapshot.Bypass;
import io.reactivedata.internal.snapshot.RunSnapshots;
import io.reactivedata.internal.snapshot.SnapshotStorage;
import io.reactivedata.internal.snapshot.Substitution;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.stage.Feeds;
import io.reactivedata.internal.wiring.Cluster;
import io.reactivedata.internal.wiring.Outputs;
import io.reactivedata.internal.wiring.SnapshotComputer;
import io.reactivedata.internal.write.Written;
import io.reactivedata.monitor.EngineStats;
import io.reactivedata.monitor.MemoryHolder;
import io.reactivedata.monitor.RunStatus;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.Logger;
import reactor.util.Loggers;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/** The threads, memory and spill folder that runs share, and the kinds of run there are. */
public final class LocalEngine {
    private static final Logger LOG = Loggers.getLogger(LocalEngine.class);
    private static final AtomicInteger ENGINES = new AtomicInteger();
    private static final int SPARE_PLANNERS = 4;
    private static final Object INSIDE_A_RUN = LocalEngine.class;

    /**
     * A subscriber's onErrorContinue would otherwise make a run's operators drop whole blocks. As an operator of its own,
     * onErrorStop would cost a call for every row.
     */
    private static final ContextView STOP_ON_ERROR =
            Mono.deferContextual(Mono::just).onErrorStop().toFuture().join();

    private final EngineSettings settings;
    private final Workers workers;
    private final Workers planners;
    private final Workers waiters;
    private final MemoryBudget budget;
    private final Admission admission;
    private final SpillArea spillArea;
    private final SnapshotStorage snapshotStorage;
    private final RunBoard board;
    private final Shutdown shutdown;
    private final @Nullable Cluster cluster;

    /** @param cluster where the stages run, or null for here */
    public LocalEngine(EngineSettings settings, int keptRuns, @Nullable Cluster cluster) {
        this.cluster = cluster;
        String name = "reactive-data-" + ENGINES.incrementAndGet();
        this.settings = settings;
        this.workers = new Workers(name + "-worker", settings.threads());
        // Opening a source waits for workers, so it cannot take one; it also holds samples, so not all runs do it at
        // once.
        this.planners = new Workers(name + "-planner", settings.threads() + SPARE_PLANNERS);
        this.waiters = new Workers(name + "-waiter", Integer.MAX_VALUE);
        this.budget = new MemoryBudget(settings.memoryBudget());
        this.admission = new Admission(settings.memoryBudget(), waiters);
        this.spillArea = new SpillArea(settings.spillFolder(), settings.spillLimit());
        this.snapshotStorage = new SnapshotStorage(budget.revocable(), spillArea, waiters);
        this.board = new RunBoard(keptRuns, waiters);
        this.shutdown = new Shutdown(List.of(workers, planners, waiters), () -> {
            snapshotStorage.close();
            Optional.ofNullable(cluster).ifPresent(Cluster::close);
            board.wake();
        });
    }

    public RunBoard board() {
        return board;
    }

    public EngineStats stats() {
        List<RunMeter> active = board.active();
        return new EngineStats(
                settings.threads(),
                active.size(),
                (int) active.stream()
                        .filter(run -> run.status() == RunStatus.QUEUED)
                        .count(),
                settings.memoryBudget(),
                usedMemory(),
                settings.spillLimit(),
                usedSpill(),
                Stream.concat(active.stream().flatMap(RunMeter::holders), budget.holdersOutsideRuns())
                        .sorted(Comparator.comparingLong(MemoryHolder::bytes).reversed())
                        .toList());
    }

    public long usedMemory() {
        return budget.used();
    }

    public long usedSpill() {
        return spillArea.used();
    }

    public Mono<Schema> schema(Plan plan) {
        return answer(run -> run.planner().resolve(toDescribe(List.of(plan))).map(Graph::outputSchema));
    }

    public Mono<String> explain(List<Plan> roots) {
        return answer(run -> run.planner().plan(toDescribe(roots)).map(this::explanationOf));
    }

    private List<Plan> toDescribe(List<Plan> roots) {
        return cluster == null ? Substitution.toDescribe(roots) : cluster.substitute(roots);
    }

    private String explanationOf(RunPlan plan) {
        return Explanation.of(plan) + (cluster == null ? "" : "\nruns on " + cluster);
    }

    /** Runs a plan for the sake of its snapshots. */
    public Mono<Void> compute(Plan plan) {
        return start("blocks", run -> run.prepare(List.of(plan), Outputs::nothing))
                .then();
    }

    public Flux<Block> blocks(Plan plan) {
        return start(
                "blocks",
                run -> run.prepare(List.of(plan), outputs -> outputs.blocks().map(List::of)));
    }

    private Flux<Block> rebuild(Plan plan) {
        return start(
                "rebuild",
                run -> run.prepare(List.of(plan), outputs -> outputs.blocks().map(List::of)));
    }

    public <T> Flux<T> rows(Plan plan, ElementType<T> type) {
        return start("rows", run -> run.prepare(List.of(plan), outputs -> outputs.elements(type)));
    }

    public Flux<ByteBuffer> bytes(Plan plan, DataFormat format) {
        return start("bytes", run -> run.prepare(List.of(plan), outputs -> outputs.bytes(format)));
    }

    /** Runs a plan for several consumers, and tells their results once its writes have committed. */
    public <R> Mono<List<R>> feed(Plan plan, Feeds<R> feeds) {
        // Its consumers may stall where no turn could be taken from it, so it takes none.
        return start("streamingSplit", run -> run.prepare(List.of(plan), outputs -> outputs.fed(feeds)))
                .collectList()
                .contextWrite(Context.of(INSIDE_A_RUN, true));
    }

    /** Runs a job, and emits the parts of its writes as they are finished. */
    public Flux<WriteResult> results(JobSpec job) {
        return start(
                "job",
                run -> run.prepare(job, outputs -> outputs.results(job.writes()).map(List::of)));
    }

    /** Runs a job, and tells what its writes did in each epoch once all have committed it. */
    public Flux<Committed> epochs(JobSpec job) {
        return Flux.defer(() -> {
            Flux<Committed> staged = start(
                    "job",
                    run -> run.prepare(
                            job, outputs -> outputs.epochs(job.writes()).map(List::of)));
            // A bounded run commits after its last item, so that is held back until it completes.
            return Boundedness.check(job.roots()) ? staged : staged.last().flux();
        });
    }

    /** Runs a job, and adds up its epochs. */
    public Mono<Committed> execute(JobSpec job) {
        return epochs(job)
                .reduce(new Committed(0, Collections.nCopies(job.writes().size(), Written.NOTHING)), Committed::then);
    }

    public Mono<String> explain(JobSpec job) {
        return answer(run -> run.planner()
                .plan(job.checkpoint() == null ? toDescribe(job.roots()) : Bypass.of(job.roots()))
                .map(plan ->
                        explanationOf(plan) + (job.checkpoint() == null ? "" : "\n" + Slicing.explain(plan.graph()))));
    }

    public Mono<Void> discard(Path checkpoint, List<Plan> roots) {
        return answer(run -> run.checkpointIn(checkpoint).discard(roots).thenReturn(true))
                .then();
    }

    private <T> Mono<T> answer(Function<Run, Mono<T>> question) {
        return start(null, run -> question.apply(run).map(answer -> Flux.just(List.of(answer))))
                .contextWrite(RunResources::onlyAsking)
                .single();
    }

    /** @param kind the name of a run that is given none, or null for a question, which is not listed as a run */
    private <T> Flux<T> start(@Nullable String kind, Function<Run, Mono<Flux<List<T>>>> preparation) {
        return Flux.deferContextual(context -> start(kind, preparation, context));
    }

    private <T> Flux<T> start(
            @Nullable String kind, Function<Run, Mono<Flux<List<T>>>> preparation, ContextView context) {
        RunMeter meter = kind == null ? RunMeter.unlisted() : board.newRun(kind, context);
        Context inside = Context.of(context)
                .putAll(STOP_ON_ERROR)
                .delete(RunOptions.class)
                .delete(TaskMeter.class)
                .put(INSIDE_A_RUN, this);
        RunResources resources = new RunResources(spillArea, inside);
        Scope scope = new Scope(workers, waiters, budget, resources.context(), meter);
        // Another run may be waiting for this one, so it must not wait for that one's thread or turn.
        Optional<Workers> caller = Workers.current().filter(Workers::isLimited);
        boolean nested = caller.isPresent() || context.hasKey(INSIDE_A_RUN);
        boolean ownWork = context.getOrDefault(INSIDE_A_RUN, null) == this
                || (caller.isPresent() && shutdown.ownsCurrentThread());
        if (!shutdown.enter(scope, ownWork)) {
            return Flux.error(Shutdown.closedError());
        }
        board.start(meter, context);
        Disposable loan = caller.map(Workers::lendThread).orElse(Disposables.disposed());
        Admission.Turn turn = admission.newTurn(
                () -> scope.parkables().forEach(Scope.Parkable::park), scope.brake()::isCheap, meter.queued());
        Planner planner = new Planner(scope, planners, settings);
        RunSnapshots snapshots =
                new RunSnapshots(snapshotStorage, new SnapshotComputer(scope, planner, this::rebuild), scope);
        Run run = new Run(scope, planner, spillArea, snapshots, cluster, nested ? bytes -> {} : turn::needs);
        Consumer<@Nullable Throwable> ended = error -> {
            turn.close();
            loan.dispose();
            board.end(meter, error);
            shutdown.leave(scope);
        };
        Outlet.Closer closer = cause -> {
            meter.ending();
            return resources
                    .closeAfter(run.close(cause), scope)
                    .doOnSuccess(done -> ended.accept(null))
                    .doOnError(ended);
        };
        return Outlet.of(
                scope, turn, Mono.defer(() -> preparation.apply(run)).doOnNext(output -> meter.planned()), closer);
    }

    /** Closes the engine, and waits for that unless the thread is one that must not. */
    public void close(Duration timeout) {
        if (shutdown.ownsCurrentThread() || Schedulers.isInNonBlockingThread()) {
            closeGracefully(timeout).subscribe(null, error -> LOG.warn("An engine did not close in time", error));
        } else {
            shutdown.close(timeout);
        }
    }

    public Mono<Void> closeGracefully(Duration timeout) {
        return Mono.create(closed -> {
            shutdown.refuseNewRuns();
            new Strand(waiters, closed::error).execute(() -> {
                shutdown.close(timeout);
                closed.success();
            });
        });
    }
}
