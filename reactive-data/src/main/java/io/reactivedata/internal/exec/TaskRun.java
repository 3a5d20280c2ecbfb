package io.reactivedata.internal.exec;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.Rejects;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.flow.Admission;
import io.reactivedata.internal.flow.Outlet;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.RunMeter;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.operator.OpenMappers;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.planner.EngineSettings;
import io.reactivedata.internal.read.ReadSpec;
import io.reactivedata.internal.read.Reading;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.stage.Segment;
import io.reactivedata.internal.wiring.StepOperators;
import io.reactivedata.internal.write.Ancestry;
import io.reactivedata.internal.write.StagedWrite;
import io.reactivedata.internal.write.Writes;
import io.reactivedata.monitor.RunStats;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * One task of a cluster, which is a run of its own over a share of a plan that another process has made. Its thread wires
 * the stages, and then pulls their output. Its writes commit at its end, to sinks that only report their parts.
 */
public final class TaskRun implements AutoCloseable {
    private final Scope scope;
    private final EngineSettings settings;
    private final SpillArea spillArea;
    private final RunResources resources;
    private final Admission.Turn turn;
    private final Writes writes;
    private final OpenMappers mappers = new OpenMappers();
    private final AtomicBoolean ending = new AtomicBoolean();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private Runnable cancel = () -> {};

    TaskRun(Scope scope, EngineSettings settings, SpillArea spillArea, RunResources resources, Admission.Turn turn) {
        this.scope = scope;
        this.settings = settings;
        this.spillArea = spillArea;
        this.resources = resources;
        this.turn = turn;
        this.writes = new Writes(scope, null, null);
        scope.meter().run().planned();
    }

    public OperatorMeter newMeter(Object step, CallSite site) {
        RunMeter run = scope.meter().run();
        return run.operator(0, run.operatorCount(), step, site, List.of());
    }

    /** Returns the figures. The ids of the operators count the meters from 0. */
    public RunStats stats() {
        return scope.meter().run().stats();
    }

    public StepOperators operators(OperatorMeter meter) {
        return new StepOperators(scope.chargedTo(meter), settings, spillArea, mappers);
    }

    /** Returns the parts for work that belongs to no operator, such as moving blocks in and out of the task. */
    public Exchange exchange() {
        return operators(scope.meter()).exchange();
    }

    public Guard guardOf(CallSite site, @Nullable Rejects rejects) {
        return new Guard(site, logOf(rejects), scope::isStopped);
    }

    private @Nullable Consumer<BadRow> logOf(@Nullable Rejects rejects) {
        return rejects == null ? null : writes.logOf(rejects).newInlet();
    }

    public Reading reading(ReadSpec spec, @Nullable Rejects rejects, OperatorMeter meter) {
        return new Reading(spec, settings.blockRows(), settings.retries(), logOf(rejects), scope.chargedTo(meter));
    }

    /** Runs the tasks of a read, and emits their blocks in order. */
    public Flux<Block> read(OperatorMeter meter, Flux<Task<Block>> tasks, int concurrency) {
        return newSegment().fromTasks(meter, tasks, concurrency).end();
    }

    /** Takes each block through narrow steps on a worker. */
    public Flux<Block> inTasks(Flux<Block> blocks, Operator steps, int concurrency) {
        Segment segment = newSegment().from(blocks);
        segment.then(scope.meter(), steps, concurrency);
        return segment.end();
    }

    private Segment newSegment() {
        return new Segment(scope, settings.threads(), false);
    }

    /** Adds a write, and returns the rows that go on after it. */
    public Flux<Block> write(Flux<Block> input, Step step, Schema schema, boolean rowsGoOn, OperatorMeter meter) {
        StagedWrite write = writes.add(step, schema, Ancestry.of(List.of()), settings.threads(), meter);
        return write.taking(input, rowsGoOn, spillArea);
    }

    /** Runs what has been wired. The iterator ends or fails only once the run has closed, and an interrupt ends its wait. */
    public <T> Iterator<T> start(Flux<T> output) {
        Flux<List<T>> batches = output.map(List::of).concatWith(writes.finish().then(Mono.empty()));
        Stream<T> items = Outlet.of(scope, turn, writes.begin().thenReturn(batches), this::end)
                .toStream(1);
        cancel = items::close;
        return items.iterator();
    }

    private Mono<Void> end(@Nullable Throwable cause) {
        if (!ending.getAndSet(true)) {
            resources
                    .closeAfter(writes.stopAndSettle(mappers, cause), scope)
                    .doOnTerminate(turn::close)
                    .subscribe(null, ended::completeExceptionally, () -> ended.complete(null));
        }
        return Mono.fromFuture(ended, true);
    }

    /** Stops what is still under way, and waits until all has been let go, even if the thread is interrupted. */
    @Override
    public void close() {
        cancel.run();
        end(new CancellationException("The task has ended"))
                .onErrorComplete()
                .toFuture()
                .join();
    }
}
