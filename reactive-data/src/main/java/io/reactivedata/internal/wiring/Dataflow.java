package io.reactivedata.internal.wiring;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.Rejects;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.job.Epochs;
import io.reactivedata.internal.job.Slices;
import io.reactivedata.internal.job.StreamInput;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.operator.Limit;
import io.reactivedata.internal.operator.OpenMappers;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.operator.Reduction;
import io.reactivedata.internal.operator.Stateful;
import io.reactivedata.internal.operator.Union;
import io.reactivedata.internal.plan.Boundedness;
import io.reactivedata.internal.plan.Pipeline;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.plan.SnapshotOp;
import io.reactivedata.internal.plan.Stage;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.planner.EngineSettings;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.read.ReadSpec;
import io.reactivedata.internal.read.Reading;
import io.reactivedata.internal.snapshot.Keeping;
import io.reactivedata.internal.snapshot.RunSnapshots;
import io.reactivedata.internal.snapshot.SnapshotSource;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.stage.FanOut;
import io.reactivedata.internal.stage.Segment;
import io.reactivedata.internal.write.Ancestry;
import io.reactivedata.internal.write.RejectLog;
import io.reactivedata.internal.write.Writes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/** Wires the stages of one run into fluxes. Nothing starts until one of its {@link Outputs} is subscribed. */
public final class Dataflow implements Wiring {
    private final RunPlan plan;
    private final Scope scope;
    private final EngineSettings settings;
    private final SpillArea spillArea;
    private final Writes writes;
    private final OpenMappers mappers;
    private final RunSnapshots snapshots;
    private final @Nullable Slices slices;
    private final @Nullable Epochs epochs;
    private final BitSet unbounded;
    private final PlanMeters meters;
    private final List<List<Schema>> schemas;
    private final int[] consumers;
    private final List<Supplier<Flux<Block>>> outputs = new ArrayList<>();
    private final Map<OperatorMeter, Operator> stageOperators = new HashMap<>();
    private final Map<Integer, Reading> readings = new HashMap<>();
    private final List<Ancestry> ancestries = new ArrayList<>();

    public Dataflow(
            RunPlan plan,
            Scope scope,
            SpillArea spillArea,
            Writes writes,
            OpenMappers mappers,
            RunSnapshots snapshots,
            @Nullable Slices slices,
            @Nullable Epochs epochs) {
        this.plan = plan;
        this.scope = scope;
        this.settings = plan.settings();
        this.spillArea = spillArea;
        this.writes = writes;
        this.mappers = mappers;
        this.slices = slices;
        this.epochs = epochs;
        this.unbounded = Boundedness.unboundedIn(plan.graph());
        this.snapshots = snapshots;
        this.meters = new PlanMeters(plan, scope.meter().run(), true);
        this.schemas = plan.graph().schemas();
        this.consumers = plan.graph().consumerCounts();
    }

    @Override
    public void committed() {
        snapshots.committed();
    }

    @Override
    public Scope outputScope(String description) {
        return scope.chargedTo(meters.output(description));
    }

    @Override
    public Schema outputSchema() {
        return outputSchema(schemas.size() - 1);
    }

    private Schema outputSchema(int place) {
        List<Schema> along = schemas.get(place);
        return along.get(along.size() - 1);
    }

    @Override
    public Segment wire(boolean rowsWanted) {
        outputs.clear();
        ancestries.clear();
        int last = consumers.length - 1;
        for (int place = 0; place < last; place++) {
            Flux<Block> blocks = pipeline(place, consumers[place] > 0).end();
            outputs.add(consumers[place] > 1 ? fanOut(blocks, meters.last(place))::branch : () -> blocks);
        }
        return pipeline(last, rowsWanted);
    }

    private Segment pipeline(int place, boolean rowsGoOn) {
        Pipeline pipeline = plan.graph().pipelines().get(place);
        Deque<Stage> stages = new ArrayDeque<>(Stage.fuse(pipeline.steps()));
        Ancestry ancestry =
                Ancestry.of(pipeline.inputs().stream().map(ancestries::get).toList());
        ancestries.add(ancestry);
        Scan scan = pipeline.scan();
        Segment segment = scan == null
                ? segmentFor(stages).from(inputOf(pipeline, meters.head(place)))
                : slices == null ? read(scan, place, stages) : sliceOf(scan, place, slices, stages);
        while (!stages.isEmpty()) {
            Stage stage = stages.remove();
            if (stage.runsInTasks()) {
                segment.then(meters.host(place, stage, false), operatorOf(stage, place), stage.concurrency());
                segment = gathered(segment, stage, place, stages);
            } else if (stage.last().op() instanceof RowOps.WriteTo) {
                segment = segmentFor(stages).from(write(segment.end(), stage, place, rowsGoOn || !stages.isEmpty()));
            } else if (stage.last().op() instanceof SnapshotOp) {
                segment = segmentFor(stages).from(keep(segment.end(), place, stage.first()));
            } else {
                segment = segmentFor(stages).from(operatorOf(stage, place).apply(segment.end()));
            }
        }
        return segment;
    }

    /** Starts with a read, and takes the first stage into its tasks if that can be fused with it. */
    private Segment read(Scan scan, int place, Deque<Stage> stages) {
        Segment segment = segmentFor(stages);
        Stage fused = !stages.isEmpty() && plan.fusesWithRead(place, stages.element()) ? stages.remove() : null;
        OperatorMeter read = fused == null ? meters.head(place) : meters.host(place, fused, true);
        Reading reading = reading(scan, place, settings.blockRows(), read);
        Operator inTasks = fused == null ? blocks -> blocks : operatorOf(fused, place);
        Flux<Task<Block>> tasks = scan.read().source().isBounded()
                ? reading.tasks(plan.pieces(place), inTasks)
                : reading.tasks(
                        epochs == null ? StreamInput.untilCancelled(scan, scope) : epochs.incrementsOf(place), inTasks);
        segment.fromTasks(read, tasks, scan.concurrency(settings.threads()));
        return fused == null ? segment : gathered(segment, fused, place, stages);
    }

    /** Starts with the current slice of a read, which goes on from where the checkpoint has it. */
    private Segment sliceOf(Scan scan, int place, Slices slices, Collection<Stage> stages) {
        OperatorMeter meter = meters.head(place);
        return segmentFor(stages).from(slices.of(place, cursor -> {
            Flux<Task<Block>> tasks =
                    reading(scan, place, slices.blockRows(), meter).tasksFrom(cursor, plan.pieces(place));
            return segmentFor(List.of())
                    .fromTasks(meter, tasks, scan.concurrency(settings.threads()))
                    .end();
        }));
    }

    private Reading reading(Scan scan, int place, int blockRows, OperatorMeter meter) {
        ancestries.get(place).tables().addAll(SnapshotSource.behind(scan.table()));
        return readings.computeIfAbsent(
                place,
                unused -> new Reading(
                        ReadSpec.of(scan),
                        blockRows,
                        settings.retries(),
                        logOf(scan.rejects(), place),
                        scope.chargedTo(meter)));
    }

    /** Returns the rows that a pipeline takes from earlier ones. */
    private Flux<Block> inputOf(Pipeline pipeline, OperatorMeter head) {
        List<Integer> places = pipeline.inputs();
        List<Flux<Block>> inputs =
                places.stream().map(place -> outputs.get(place).get()).toList();
        if (inputs.size() == 1 && inputs.get(0) instanceof FanOut.Branch branch) {
            pipeline.leadingLimit().ifPresent(branch::keepAtMost);
        }
        ResolvedJoin join = pipeline.join();
        if (join == null) {
            return inputs.size() == 1 ? Union.of(inputs) : PlanMeters.output(head, union(places, inputs));
        }
        return PlanMeters.output(
                head,
                operators(head)
                        .joiningOf(join, outputSchema(places.get(0)), outputSchema(places.get(1)))
                        .apply(inputs.get(0), inputs.get(1)));
    }

    /** Streams take turns, and bounded rows that are united with them belong to the first epoch. */
    private Flux<Block> union(List<Integer> places, List<Flux<Block>> inputs) {
        if (places.stream().noneMatch(unbounded::get)) {
            return Union.of(inputs);
        }
        boolean first = epochs == null || epochs.number() == 0;
        return Union.interleaved(IntStream.range(0, inputs.size())
                .mapToObj(
                        i -> first || unbounded.get(places.get(i)) ? inputs.get(i) : new Limit(0).apply(inputs.get(i)))
                .toList());
    }

    /** Starts a segment for the first of these stages, and those that can share its window. */
    private Segment segmentFor(Collection<Stage> stages) {
        boolean limited = stages.stream()
                .map(stage -> stage.last().op())
                .filter(op -> !op.isNarrow())
                .findFirst()
                .filter(RowOps.Limit.class::isInstance)
                .isPresent();
        return new Segment(scope, settings.threads(), limited);
    }

    /** If a stage ends with the first half of a reduction, adds the second. */
    private Segment gathered(Segment segment, Stage stage, int place, Collection<Stage> later) {
        if (!stage.last().op().reduces()) {
            return segment;
        }
        int last = stage.first() + stage.steps().size() - 1;
        OperatorMeter meter = meters.step(place, last);
        meter.gathers();
        Reduction reduction = operators(meter)
                .reductionOf(stage.last().op(), schemas.get(place).get(last), guardOf(stage.last(), place));
        return segmentFor(later)
                .from(PlanMeters.around(meter, reduction::gather).apply(segment.end()));
    }

    /** Registers a write, and returns the rows that go on after it. */
    private Flux<Block> write(Flux<Block> input, Stage stage, int place, boolean rowsGoOn) {
        Schema schema = schemas.get(place).get(stage.first());
        OperatorMeter meter = meters.step(place, stage.first());
        return writes.add(stage.last(), schema, ancestries.get(place), settings.threads(), meter)
                .taking(input, rowsGoOn, spillArea);
    }

    /** Returns the rows that go on after a snapshot that this run computes as a whole. */
    private Flux<Block> keep(Flux<Block> input, int place, int index) {
        OperatorMeter meter = meters.step(place, index);
        Operator keeping = blocks -> {
            Optional<Keeping> kept = snapshots.keep(
                    blocks, plan, place, index, schemas.get(place).get(index), scope.chargedTo(meter));
            kept.ifPresent(rows -> writes.finishWith(rows::finish));
            return kept.isPresent() ? kept.get() : blocks;
        };
        return PlanMeters.around(meter, keeping).apply(input);
    }

    private FanOut fanOut(Flux<Block> blocks, OperatorMeter shared) {
        return new FanOut(blocks, scope.chargedTo(shared), spillArea);
    }

    private StepOperators operators(OperatorMeter meter) {
        return new StepOperators(scope.chargedTo(meter), settings, spillArea, mappers);
    }

    /** Returns a stage's operator, which all slices share, with its rate limit, its models and its count of bad rows. */
    private Operator operatorOf(Stage stage, int place) {
        return stageOperators.computeIfAbsent(meters.step(place, stage.first()), first -> newOperator(stage, place));
    }

    private Operator newOperator(Stage stage, int place) {
        List<Operator> chain = new ArrayList<>();
        for (Step step : stage.steps()) {
            Schema input = schemas.get(place).get(stage.first() + chain.size());
            OperatorMeter meter = meters.step(place, stage.first() + chain.size());
            Operator operator = operators(meter).operatorOf(step, input, guardOf(step, place));
            if (epochs != null && unbounded.get(place) && operator instanceof Stateful stateful) {
                epochs.states().add(stateful);
            }
            chain.add(PlanMeters.metered(step.op(), operator, meter));
        }
        return stage.runsInTasks() ? Operator.chain(chain) : chain.get(0);
    }

    private Guard guardOf(Step step, int place) {
        return new Guard(step.site(), logOf(step.rejects(), place), scope::isStopped);
    }

    private @Nullable Consumer<BadRow> logOf(@Nullable Rejects rejects, int place) {
        if (rejects == null) {
            return null;
        }
        RejectLog.Inlet inlet = writes.logOf(rejects).newInlet();
        ancestries.get(place).rejects().add(inlet);
        if (epochs == null || unbounded.get(place)) {
            return inlet;
        }
        return row -> {
            if (epochs.isFirstOfRun()) {
                inlet.accept(row);
            }
        };
    }
}
