package io.reactivedata.internal.exec;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Admission;
import io.reactivedata.internal.flow.MemoryBudget;
import io.reactivedata.internal.flow.Outlet;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Workers;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.Graph;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.spill.SpillArea;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/** The threads, memory and spill folder that runs share, and the kinds of run there are. */
public final class LocalEngine {
    private static final AtomicInteger ENGINES = new AtomicInteger();
    private static final int SPARE_PLANNERS = 4;
    private static final Object INSIDE_A_RUN = LocalEngine.class;

    private final EngineSettings settings;
    private final Workers workers;
    private final Workers planners;
    private final Workers waiters;
    private final MemoryBudget budget;
    private final Admission admission;
    private final SpillArea spillArea;
    private final Set<Scope> running = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public LocalEngine(EngineSettings settings) {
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
    }

    public long usedMemory() {
        return budget.used();
    }

    public long usedSpill() {
        return spillArea.used();
    }

    public Mono<Schema> schema(Plan plan) {
        return answer(run -> run.planner().resolve(List.of(plan)).map(Graph::outputSchema));
    }

    public Mono<String> explain(List<Plan> roots) {
        return answer(run -> run.planner().plan(roots).map(Explanation::of));
    }

    public Flux<Block> blocks(Plan plan) {
        return start(run -> run.prepare(List.of(plan), flow -> flow.blocks().map(List::of)));
    }

    public <T> Flux<T> rows(Plan plan, ElementType<T> type) {
        return start(run -> run.prepare(List.of(plan), flow -> flow.elements(type)));
    }

    public Flux<ByteBuffer> bytes(Plan plan, DataFormat format) {
        return start(run -> run.prepare(List.of(plan), flow -> flow.bytes(format)));
    }

    /** Runs writes, and emits the parts of those in the list as they are finished. */
    public Flux<WriteResult> results(List<Plan.Then> writes) {
        return start(run -> run.prepare(writes, flow -> flow.results(writes).map(List::of)));
    }

    /** Runs writes, and tells what each did once all have committed. */
    public Mono<List<Written>> execute(List<Plan.Then> writes) {
        // Collecting holds the answer back until the run completes, which is after the commits.
        return start(run -> run.prepare(writes, flow -> flow.staged(writes)))
                .collectList()
                .map(committed -> committed.stream().map(StagedWrite::written).toList());
    }

    private <T> Mono<T> answer(Function<Run, Mono<T>> question) {
        return start(run -> question.apply(run).map(answer -> Flux.just(List.of(answer))))
                .contextWrite(RunResources::onlyAsking)
                .single();
    }

    private <T> Flux<T> start(Function<Run, Mono<Flux<List<T>>>> preparation) {
        // A subscriber's onErrorContinue would otherwise make the operators in here drop whole blocks.
        return Flux.deferContextual(context -> start(preparation, context)).onErrorStop();
    }

    private <T> Flux<T> start(Function<Run, Mono<Flux<List<T>>>> preparation, ContextView context) {
        RunResources resources = new RunResources(spillArea, Context.of(context).put(INSIDE_A_RUN, true));
        Scope scope = new Scope(workers, waiters, budget, resources.context());
        // Another run may be waiting for this one, so it must not wait for that one's thread or turn.
        Optional<Workers> caller = Workers.current().filter(Workers::isLimited);
        Disposable loan = caller.map(Workers::lendThread).orElse(Disposables.disposed());
        boolean nested = caller.isPresent() || context.hasKey(INSIDE_A_RUN);
        Admission.Turn turn = admission.newTurn(() -> scope.parkables().forEach(Scope.Parkable::park));
        Run run = new Run(scope, new Planner(scope, planners, settings), spillArea, nested ? bytes -> {} : turn::needs);
        running.add(scope);
        if (closed) {
            scope.fail(closedError());
        }
        Outlet.Closer closer =
                cause -> resources.closeAfter(run.close(cause), scope).doOnTerminate(() -> {
                    running.remove(scope);
                    turn.close();
                    loan.dispose();
                });
        return Outlet.of(scope, turn, Mono.defer(() -> preparation.apply(run)), closer);
    }

    /** Fails the runs that have not begun to commit, and all later ones. */
    public void close() {
        closed = true;
        running.forEach(scope -> scope.fail(closedError()));
        workers.retire();
        planners.retire();
        waiters.retire();
    }

    private static DataException closedError() {
        return new DataException("Cannot run on an engine that has been closed");
    }
}
