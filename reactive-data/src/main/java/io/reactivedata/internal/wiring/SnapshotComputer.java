package io.reactivedata.internal.wiring;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.Rejects;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.TaskSize;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.operator.OperatorFactory;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.planner.Planner;
import io.reactivedata.internal.read.ReadSpec;
import io.reactivedata.internal.read.Reading;
import io.reactivedata.internal.snapshot.Computer;
import io.reactivedata.internal.snapshot.Planned;
import io.reactivedata.internal.snapshot.Recipe;
import io.reactivedata.internal.stage.Segment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Computes the pieces of snapshots inside the tasks of a run that read them. */
public final class SnapshotComputer implements Computer {
    private final Scope scope;
    private final Planner planner;
    private final Function<Plan, Flux<Block>> otherRuns;

    /** The places of recipes among the run's operators count down, away from those of its own graph. */
    private final AtomicInteger places = new AtomicInteger();

    public SnapshotComputer(Scope scope, Planner planner, Function<Plan, Flux<Block>> otherRuns) {
        this.scope = scope;
        this.planner = planner;
        this.otherRuns = otherRuns;
    }

    @Override
    public int threads() {
        return planner.settings().threads();
    }

    @Override
    public Mono<Planned> plan(Plan plan) {
        return planner.plan(List.of(plan)).cast(Planned.class);
    }

    @Override
    public Flux<Block> run(Plan plan) {
        return otherRuns.apply(plan);
    }

    @Override
    public IntFunction<Flux<Block>> pieces(Recipe recipe, @Nullable IntFunction<Flux<Block>> earlier) {
        List<OperatorMeter> meters = metersOf(recipe);
        boolean fused = recipe.runsInReadTasks(threads());
        OperatorMeter read = meters.get(0);
        OperatorMeter host = meters.get(fused ? 0 : 1);
        meters.stream().skip(1).forEach(meter -> meter.runsIn(host));
        Operator steps = chainOf(recipe, meters);
        IntFunction<Task<Block>> tasks = readTasks(recipe, earlier, fused ? steps : blocks -> blocks, read);
        return number -> {
            Segment segment = new Segment(scope, threads(), true).fromTasks(read, Flux.just(tasks.apply(number)), 1);
            if (!fused) {
                segment.then(host, steps, recipe.blocksAtOnce());
            }
            return segment.end();
        };
    }

    /** Returns the meter of the read, and then those of the steps. */
    private List<OperatorMeter> metersOf(Recipe recipe) {
        int place = places.decrementAndGet();
        List<OperatorMeter> meters = new ArrayList<>();
        meters.add(scope.meter().run().operator(place, 0, recipe.scan().read(), "read", List.of()));
        for (Step step : recipe.steps()) {
            List<Integer> input = List.of(meters.get(meters.size() - 1).id());
            meters.add(scope.meter().run().operator(place, meters.size(), step.op(), step.site(), input));
        }
        return meters;
    }

    private IntFunction<Task<Block>> readTasks(
            Recipe recipe, @Nullable IntFunction<Flux<Block>> earlier, Operator fused, OperatorMeter meter) {
        Scan scan = recipe.scan();
        Scope own = scope.chargedTo(meter);
        if (earlier == null) {
            Reading reading = new Reading(
                    ReadSpec.of(scan), recipe.blockRows(), planner.settings().retries(), dropping(scan.rejects()), own);
            return number -> reading.task(number, recipe.pieces().get(number), fused);
        }
        Function<Block, Block> wanted =
                block -> meter.count(ColumnKernels.project(block, scan.request().columns()));
        return number -> new Task<>(
                recipe.pieces().get(number).blockBytes(recipe.blockRows()),
                own.onWorker((Strand strand) ->
                        fused.apply(own.confine(strand, earlier.apply(number)).map(wanted))),
                Block::bytes,
                TaskSize.OF_OUTPUT);
    }

    private Operator chainOf(Recipe recipe, List<OperatorMeter> meters) {
        List<Operator> chain = new ArrayList<>();
        Schema input = recipe.scan().request().columns();
        for (Step step : recipe.steps()) {
            OperatorMeter meter = meters.get(chain.size() + 1);
            Guard guard = new Guard(step.site(), dropping(step.rejects()), scope::isStopped);
            OperatorFactory factory = new OperatorFactory(scope.chargedTo(meter), recipe.blockRows());
            Operator operator = StepOperators.narrowOperatorOf(step, input, guard, factory);
            chain.add(PlanMeters.metered(step.op(), operator, meter));
            input = step.op().schema(input);
        }
        return Operator.chain(chain);
    }

    private static @Nullable Consumer<BadRow> dropping(@Nullable Rejects rejects) {
        return rejects == null ? null : row -> {};
    }
}
