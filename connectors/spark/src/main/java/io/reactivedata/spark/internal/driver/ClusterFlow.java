package io.reactivedata.spark.internal.driver;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Table;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.job.TaskSlices;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.JoinKind;
import io.reactivedata.internal.plan.JoinSide;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Pipeline;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.plan.ShuffleOps;
import io.reactivedata.internal.plan.SnapshotOp;
import io.reactivedata.internal.plan.Stage;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.stage.Segment;
import io.reactivedata.internal.wiring.PlanMeters;
import io.reactivedata.internal.wiring.Wiring;
import io.reactivedata.internal.write.Ancestry;
import io.reactivedata.internal.write.StagedWrite;
import io.reactivedata.internal.write.Writes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Wires the pipelines of one run on Spark. The writes and rejects are added at once, so that their sinks can begin. The RDDs
 * are made only when rows are wanted, since some need the answers of earlier jobs.
 */
final class ClusterFlow implements Wiring {
    private final Session session;
    private final RunPlan plan;
    private final Writes writes;
    private final @Nullable TaskSlices slices;
    private final Snapshots.Drafts snapshots;
    private final PlanMeters meters;
    private final List<List<Schema>> schemas;
    private final int[] consumers;
    private final SteadyOrder order;
    private final Map<Position, BadRows> badRows = new HashMap<>();
    private final List<Lazy<Shards>> outputs = new ArrayList<>();
    private final List<Ancestry> ancestries = new ArrayList<>();
    private final BitSet afterWrites = new BitSet();

    private record Position(int place, int index) {}

    ClusterFlow(Session session, RunPlan plan, Writes writes, @Nullable TaskSlices slices, Snapshots snapshots) {
        this.session = session;
        this.plan = plan;
        this.writes = writes;
        this.slices = slices;
        this.snapshots = snapshots.draftsOf(session);
        this.meters = new PlanMeters(plan, session.scope().meter().run(), false);
        this.schemas = plan.graph().schemas();
        this.consumers = plan.graph().consumerCounts();
        this.order = new SteadyOrder(plan.graph());
    }

    @Override
    public Segment wire(boolean rowsWanted) {
        return new Segment(session.scope(), plan.settings().threads(), false)
                .from(session.blocking(wireAll(rowsWanted)::get).flatMapMany(Results::of));
    }

    @Override
    public Mono<Void> wireWithoutOutput() {
        return drained(wireAll(true));
    }

    private Mono<Void> drained(Lazy<Shards> rows) {
        return session.scope()
                .<Void>onWaiter(() -> Mono.fromRunnable(() -> rows.get().drain()))
                .then();
    }

    @Override
    public Schema outputSchema() {
        return outputSchema(schemas.size() - 1);
    }

    private Schema outputSchema(int place) {
        return schemas.get(place).get(schemas.get(place).size() - 1);
    }

    @Override
    public Scope outputScope(String description) {
        return session.scope().chargedTo(meters.output(description));
    }

    @Override
    public void committed() {
        snapshots.publish();
    }

    private Lazy<Shards> wireAll(boolean rowsWanted) {
        if (!outputs.isEmpty()) {
            session.endSlice();
        }
        outputs.clear();
        ancestries.clear();
        int last = consumers.length - 1;
        for (int place = 0; place <= last; place++) {
            Lazy<Shards> rows = pipeline(place, place == last ? rowsWanted : consumers[place] > 0);
            outputs.add(consumers[place] > 1 ? rows.map(Shards::kept) : rows);
        }
        return outputs.get(last);
    }

    private Lazy<Shards> pipeline(int place, boolean rowsGoOn) {
        Pipeline pipeline = plan.graph().pipelines().get(place);
        Ancestry ancestry =
                Ancestry.of(pipeline.inputs().stream().map(ancestries::get).toList());
        ancestries.add(ancestry);
        afterWrites.set(place, pipeline.inputs().stream().anyMatch(afterWrites::get));
        Stages stages = new Stages(place, stepsOf(pipeline, place), order);
        Deque<Stage> left = new ArrayDeque<>(Stage.fuse(pipeline.steps()));
        Scan scan = pipeline.scan();
        Lazy<Shards> rows = scan == null ? inputOf(pipeline, place) : read(scan, stages, left);
        while (!left.isEmpty()) {
            Stage stage = left.remove();
            PlannedStep step = stages.steps().get(stage.first());
            if (step.op() instanceof RowOps.WriteTo) {
                StagedWrite write = writes.add(
                        step.step(),
                        step.input(),
                        upTo(stage, stages),
                        plan.settings().threads(),
                        step.meter());
                rows = Lazy.of(new ClusterWrite(session, step, write, rows, rowsGoOn || !left.isEmpty())::onward);
            } else if (step.op() instanceof SnapshotOp) {
                rows = keep(rows, stage, stages);
            } else if (step.op() instanceof ShuffleOps.KeepForEpochs || step.op() instanceof ShuffleOps.Repeat) {
                rows = repeated(rows, stage, stages, left);
            } else {
                rows = rows.map(input -> stages.apply(stage, 0, input));
            }
        }
        stages.steps().forEach(step -> note(step.rejects(), ancestry));
        afterWrites.set(place, writesUpTo(pipeline.steps().size(), stages));
        return rows;
    }

    private List<PlannedStep> stepsOf(Pipeline pipeline, int place) {
        List<PlannedStep> steps = new ArrayList<>();
        for (Step step : pipeline.steps()) {
            int index = steps.size();
            steps.add(new PlannedStep(
                    step,
                    schemas.get(place).get(index),
                    meters.step(place, index),
                    badRowsOf(step.rejects(), place, index)));
        }
        return steps;
    }

    /** All slices share the way of a step's bad rows, and its count. */
    private @Nullable BadRows badRowsOf(@Nullable Rejects rejects, int place, int index) {
        return rejects == null
                ? null
                : badRows.computeIfAbsent(
                        new Position(place, index),
                        first -> new BadRows(rejects, writes.logOf(rejects).newInlet()));
    }

    private static void note(@Nullable BadRows rejects, Ancestry ancestry) {
        if (rejects != null) {
            ancestry.rejects().add(rejects.inlet());
        }
    }

    /** Returns what the rows that enter a stage were computed from. */
    private Ancestry upTo(Stage stage, Stages stages) {
        Ancestry ancestry = Ancestry.of(List.of(ancestries.get(stages.place())));
        stages.steps().subList(0, stage.first()).forEach(step -> note(step.rejects(), ancestry));
        return ancestry;
    }

    private boolean writesUpTo(int index, Stages stages) {
        return afterWrites.get(stages.place())
                || stages.steps().subList(0, index).stream()
                        .anyMatch(step -> step.step().writes());
    }

    /** Starts with a read, and takes the first stage into its tasks if that can be fused with it. */
    private Lazy<Shards> read(Scan scan, Stages stages, Deque<Stage> left) {
        int place = stages.place();
        OperatorMeter meter = meters.head(place);
        Ancestry ancestry = ancestries.get(place);
        if (scan.table() instanceof KeptRows kept) {
            ancestry.tables().addAll(kept.tables());
            return Lazy.of(() -> kept.read(session, scan, meter));
        }
        BadRows rejects = badRowsOf(scan.rejects(), place, SteadyOrder.HEAD);
        ancestry.tables().add(scan.table());
        note(rejects, ancestry);
        List<Piece> pieces = plan.pieces(place);
        TaskSlices.Span span =
                slices == null ? new TaskSlices.Span(Progress.Position.START, pieces.size()) : slices.of(place);
        ClusterRead read = new ClusterRead(session, scan, pieces, span, meter, rejects);
        if (slices == null) {
            read.announce();
        }
        if (left.isEmpty() || !left.element().runsInTasks() || left.element().concurrency() > 0 || read.spreads()) {
            return Lazy.of(() -> read.through(List.of()));
        }
        Stage fused = left.remove();
        stages.of(fused).forEach(step -> step.meter().runsIn(meter));
        return Lazy.of(() -> stages.afterTasks(fused, read.through(stages.of(fused))));
    }

    /** Returns the rows that a pipeline takes from earlier ones. */
    private Lazy<Shards> inputOf(Pipeline pipeline, int place) {
        List<Lazy<Shards>> inputs = pipeline.inputs().stream().map(outputs::get).toList();
        OperatorMeter head = meters.head(place);
        ResolvedJoin join = pipeline.join();
        if (join == null) {
            return inputs.size() == 1
                    ? inputs.get(0)
                    : Lazy.of(() -> Shards.union(inputs.stream().map(Lazy::get).toList())
                            .counting(head, new CallSite("union", null, 0)));
        }
        Schema left = outputSchema(pipeline.input(JoinSide.LEFT));
        Schema right = outputSchema(pipeline.input(JoinSide.RIGHT));
        return Lazy.of(() -> {
            Shards rows = new Joins(join, left, right, session.tallyOf(head))
                    .apply(inputs.get(0).get(), inputs.get(1).get(), head);
            return join.spec().kind() == JoinKind.ZIP
                    ? rows
                    : order.after(place, SteadyOrder.HEAD, join.schema(), rows);
        });
    }

    /** A snapshot after a write must be complete when that commits, as no later run may write again. */
    private Lazy<Shards> keep(Lazy<Shards> input, Stage stage, Stages stages) {
        PlannedStep step = stages.steps().get(stage.first());
        List<Table> tables = List.copyOf(ancestries.get(stages.place()).tables());
        Lazy<Shards> kept = input.map(rows -> snapshots.keep(step, tables, rows));
        if (writesUpTo(stage.first(), stages)) {
            writes.finishWith(() -> drained(kept));
        }
        return kept.map(rows -> rows.counting(step.meter(), step.site()));
    }

    /** Takes the stages from the start of a {@code repeat} up to its end. */
    private static Lazy<Shards> repeated(Lazy<Shards> rows, Stage start, Stages stages, Deque<Stage> left) {
        List<Stage> body = new ArrayList<>();
        while (!left.isEmpty() && !(left.element().last().op() instanceof ShuffleOps.Repeat)) {
            body.add(left.remove());
        }
        if (left.isEmpty() || start.last().op() instanceof ShuffleOps.Repeat) {
            throw new DataException(
                    start.last().site().locate("Cannot run a repeat on Spark whose start and end are apart"));
        }
        Stage end = left.remove();
        return rows.map(input -> stages.repeated(body, end, input));
    }
}
