package io.reactivedata.internal.plan;

import io.reactivedata.block.Schema;
import java.util.ArrayList;
import java.util.List;

/** The pipelines of a run, each after those that feed it. A dataset's rows are those of the last. */
public record Graph(List<Pipeline> pipelines) {
    public Graph {
        pipelines = List.copyOf(pipelines);
    }

    /** Applies the rules. Each finds its work prepared by those before it. */
    public Graph optimized() {
        Graph graph = FilterPushdown.apply(this);
        graph = ProjectionPushdown.apply(graph);
        graph = LimitPushdown.apply(graph);
        return CountShortcut.apply(graph);
    }

    public Schema outputSchema() {
        return last(last(schemas()));
    }

    /** Returns for each pipeline the input schema of each step, and then the schema of its output. */
    public List<List<Schema>> schemas() {
        List<List<Schema>> all = new ArrayList<>();
        for (Pipeline pipeline : pipelines) {
            Scan scan = pipeline.scan();
            List<Schema> along = new ArrayList<>();
            if (scan != null) {
                along.add(scan.request().columns());
            } else {
                ResolvedJoin join = pipeline.join();
                along.add(
                        join != null
                                ? join.schema()
                                : last(all.get(pipeline.inputs().get(0))));
            }
            pipeline.steps().forEach(step -> along.add(step.op().schema(last(along))));
            all.add(along);
        }
        return all;
    }

    /** Returns for each pipeline how many others take its rows. */
    public int[] consumerCounts() {
        int[] counts = new int[pipelines.size()];
        pipelines.forEach(pipeline -> pipeline.inputs().forEach(input -> counts[input]++));
        return counts;
    }

    static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }
}
