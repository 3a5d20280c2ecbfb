package io.reactivedata.internal.plan;

import io.reactivedata.block.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts the rows of a grouping or join by all their columns, if a split by position follows. Their order may otherwise
 * differ between the runs of the parts, which would then overlap. This is no optimization, and is always applied.
 */
public final class StableOrder {
    private StableOrder() {}

    /** Tells the snapshots that a split by position follows. What they keep has an order already. */
    public static void markSnapshots(List<Plan> roots) {
        List<Plan> splits = Plans.inputsFirst(roots, any -> true).stream()
                .filter(node -> node instanceof Plan.Then then && splitsByPosition(then.step()))
                .toList();
        Plans.inputsFirst(splits, any -> true)
                .forEach(node -> SnapshotOp.at(node).ifPresent(SnapshotOp::markSplitByPosition));
    }

    /** Tells whether the order of a plan's rows may differ from run to run. */
    public static boolean mayDiffer(Plan plan) {
        return Plans.inputsFirst(List.of(plan), any -> true).stream()
                .anyMatch(node -> node instanceof Plan.Then then
                        ? losesOrder(then.step().op())
                        : node instanceof Plan.Joined joined && joined.spec().kind() != JoinKind.ZIP);
    }

    static Graph apply(Graph graph) {
        if (graph.pipelines().stream()
                .noneMatch(pipeline -> pipeline.steps().stream().anyMatch(StableOrder::splitsByPosition))) {
            return graph;
        }
        List<List<Schema>> schemas = graph.schemas();
        List<Pipeline> pipelines = new ArrayList<>(graph.pipelines());
        Map<Integer, Step> splitAfter = new HashMap<>();
        for (int place = pipelines.size() - 1; place >= 0; place--) {
            Pipeline pipeline = pipelines.get(place);
            List<Schema> along = schemas.get(place);
            Step split = splitAfter.get(place);
            Deque<Step> steps = new ArrayDeque<>();
            for (int i = pipeline.steps().size() - 1; i >= 0; i--) {
                Step step = pipeline.steps().get(i);
                if (split != null && losesOrder(step.op())) {
                    // The search goes on, since which rows such a step keeps can depend on the order of its input.
                    steps.addFirst(sortFor(split, along.get(i + 1)));
                } else if (splitsByPosition(step)) {
                    split = step;
                }
                steps.addFirst(step);
            }
            ResolvedJoin join = pipeline.join();
            if (split != null && join != null && join.spec().kind() != JoinKind.ZIP) {
                steps.addFirst(sortFor(split, along.get(0)));
            }
            if (split != null) {
                for (int input : pipeline.inputs()) {
                    splitAfter.put(input, split);
                }
            }
            pipelines.set(place, pipeline.withSteps(steps));
        }
        return new Graph(pipelines);
    }

    private static boolean splitsByPosition(Step step) {
        return step.op() instanceof PositionalOp op && op.needsStableOrder();
    }

    private static boolean losesOrder(Op op) {
        return op instanceof WindowGroup || (op instanceof KeyedOps.Keyed && !(op instanceof KeyedOps.Sort));
    }

    private static Step sortFor(Step split, Schema rows) {
        return new Step(KeyedOps.Sort.byAllOf(rows), split.site());
    }
}
