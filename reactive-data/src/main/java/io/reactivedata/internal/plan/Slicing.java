package io.reactivedata.internal.plan;

import java.util.BitSet;
import java.util.Optional;

/** Tells whether a plan can run in slices of its input, with a checkpoint after each. */
public final class Slicing {
    private Slicing() {}

    /** Names what needs all of its input in one run, if anything does. */
    public static Optional<String> obstacle(Graph graph) {
        int[] consumers = graph.consumerCounts();
        BitSet shared = new BitSet();
        for (int place = 0; place < consumers.length; place++) {
            Pipeline pipeline = graph.pipelines().get(place);
            Optional<String> obstacle = obstacleIn(pipeline, shared);
            if (obstacle.isPresent()) {
                return obstacle;
            }
            shared.set(place, consumers[place] > 1 || pipeline.inputs().stream().anyMatch(shared::get));
        }
        return Optional.empty();
    }

    public static String explain(Graph graph) {
        if (!Boundedness.unboundedIn(graph).isEmpty()) {
            return "checkpoint: after each epoch";
        }
        return obstacle(graph)
                .map(step -> "checkpoint: only at the end, because of " + step)
                .orElse("checkpoint: after each slice of the input");
    }

    private static Optional<String> obstacleIn(Pipeline pipeline, BitSet shared) {
        ResolvedJoin join = pipeline.join();
        if (join != null) {
            return Optional.of(join.site().toString());
        }
        // A shared input gets rows before its turn in a union, which each slice would then put out of order.
        if (pipeline.isUnion() && pipeline.inputs().stream().skip(1).anyMatch(shared::get)) {
            return Optional.of("a union with a dataset that is used twice");
        }
        return pipeline.steps().stream()
                .filter(step -> !step.op().worksInSlices())
                .findFirst()
                .map(step -> step.site().toString());
    }

    /** Tells whether a function is given blocks, and may take as long for one row as for thousands. */
    public static boolean showsBlocks(Graph graph) {
        return graph.pipelines().stream()
                .flatMap(pipeline -> pipeline.steps().stream())
                .anyMatch(step -> step.op() instanceof FunctionOps.MapBlocks);
    }
}
