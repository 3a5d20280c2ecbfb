package io.reactivedata.internal.wiring;

import io.reactivedata.block.Block;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.Probe;
import io.reactivedata.internal.monitor.RunMeter;
import io.reactivedata.internal.operator.Metering;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Pipeline;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.plan.Stage;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.read.Reading;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;

/** The meters of a graph's operators. Those of a graph that is wired again in the same run go on counting. */
public final class PlanMeters {
    private static final int HEAD = -1;

    private final RunMeter run;
    private final boolean piecesAreTasks;

    /** For each pipeline, the meter of its head and then those of its steps. */
    private final List<List<OperatorMeter>> meters = new ArrayList<>();

    /** @param piecesAreTasks false where a cluster groups the pieces of reads, and announces their tasks itself */
    public PlanMeters(RunPlan plan, RunMeter run, boolean piecesAreTasks) {
        this.piecesAreTasks = piecesAreTasks;
        this.run = run;
        for (Pipeline pipeline : plan.graph().pipelines()) {
            int place = meters.size();
            List<OperatorMeter> along = new ArrayList<>(List.of(headOf(pipeline, place, plan.pieces(place))));
            for (Step step : pipeline.steps()) {
                int index = along.size() - 1;
                along.add(run.operator(
                        place,
                        index,
                        step.op(),
                        step.site(),
                        List.of(along.get(index).id())));
            }
            meters.add(along);
        }
    }

    /** Returns the meter of a read, join or union, or else of the operator whose rows the pipeline shares. */
    public OperatorMeter head(int place) {
        return meters.get(place).get(0);
    }

    public OperatorMeter step(int place, int index) {
        return meters.get(place).get(index + 1);
    }

    OperatorMeter last(int place) {
        return step(place, meters.get(place).size() - 2);
    }

    /** Returns the meter of the first operator of a stage that runs in tasks, and tells the others that they run in it. */
    OperatorMeter host(int place, Stage stage, boolean fusedWithRead) {
        OperatorMeter first = fusedWithRead ? head(place) : step(place, stage.first());
        for (int i = 0; i < stage.steps().size(); i++) {
            step(place, stage.first() + i).runsIn(first);
        }
        return first;
    }

    /** Adds the operator that makes what the subscriber gets of the blocks. */
    public OperatorMeter output(String description) {
        int place = meters.size();
        return run.operator(
                place, HEAD, description, "", List.of(last(place - 1).id()));
    }

    /** Makes the operator of a step, or the first half of a reduction, report to its meter. */
    public static Operator metered(Op op, Operator operator, OperatorMeter meter) {
        if (op.reduces()) {
            return Metering.timing(operator, meter);
        }
        return op.isNarrow() ? Metering.of(operator, meter) : around(meter, operator);
    }

    /** Makes an operator that is a stage of its own report to its meter. */
    public static Operator around(OperatorMeter meter, Operator operator) {
        return blocks -> output(meter, operator.apply(Probe.into(meter, blocks)));
    }

    /** Does the same for the output of a join or union. */
    public static Flux<Block> output(OperatorMeter meter, Flux<Block> blocks) {
        return Probe.outOfStage(meter, blocks).map(meter::count);
    }

    private OperatorMeter headOf(Pipeline pipeline, int place, List<Piece> pieces) {
        List<Integer> inputs =
                pipeline.inputs().stream().map(input -> last(input).id()).toList();
        Scan scan = pipeline.scan();
        ResolvedJoin join = pipeline.join();
        if (scan != null) {
            OperatorMeter read =
                    run.operator(place, HEAD, scan.read(), scan.read().site(), inputs);
            if (piecesAreTasks) {
                read.expects(
                        pieces.size(),
                        task -> Reading.sizeOf(scan.read().source().isRepeatable(), pieces.get(task)));
            }
            return read;
        } else if (join != null) {
            return run.operator(place, HEAD, join.spec(), join.site(), inputs);
        }
        return inputs.size() > 1
                ? run.operator(place, HEAD, "union", "union", inputs)
                : last(pipeline.inputs().get(0));
    }
}
