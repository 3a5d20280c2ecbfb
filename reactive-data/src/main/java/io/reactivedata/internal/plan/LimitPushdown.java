package io.reactivedata.internal.plan;

import java.util.ArrayList;
import java.util.List;

/** Moves each limit ahead of the steps that keep the number of rows, and tells a sort, shuffle, scan or a union's inputs of it. */
final class LimitPushdown {
    private LimitPushdown() {}

    static Graph apply(Graph graph) {
        List<Pipeline> pipelines = new ArrayList<>(graph.pipelines());
        for (int place = pipelines.size() - 1; place >= 0; place--) {
            List<Step> steps = new ArrayList<>();
            pipelines.get(place).steps().forEach(step -> append(steps, step));
            Pipeline pipeline = pipelines.get(place).withSteps(steps);
            Scan scan = pipeline.scan();
            if (!steps.isEmpty() && steps.get(0).op() instanceof RowOps.Limit limit) {
                // A source cannot know how many of its rows will turn out bad.
                if (scan != null && scan.rejects() == null) {
                    pipeline = pipeline.withScan(scan.withLimit(limit.rows()));
                } else if (pipeline.isUnion()) {
                    List<Step> copy = List.of(steps.get(0));
                    pipeline.inputs()
                            .forEach(from ->
                                    pipelines.set(from, pipelines.get(from).followedBy(copy)));
                }
            }
            pipelines.set(place, pipeline);
        }
        return new Graph(pipelines);
    }

    private static void append(List<Step> steps, Step step) {
        if (!(step.op() instanceof RowOps.Limit limit)) {
            steps.add(step);
            return;
        }
        int position = steps.size();
        while (position > 0 && keepsRowCount(steps.get(position - 1))) {
            position--;
        }
        if (position > 0 && steps.get(position - 1).op() instanceof RowOps.Limit earlier) {
            steps.set(--position, step.withOp(new RowOps.Limit(Math.min(earlier.rows(), limit.rows()))));
        } else {
            steps.add(position, step);
        }
        if (position > 0 && steps.get(position - 1).op() instanceof KeyedOps.Sort sort) {
            Op top = new KeyedOps.Sort(sort.keys(), Math.min(sort.limit(), limit.rows()));
            steps.set(position - 1, steps.get(position - 1).withOp(top));
        } else if (position > 0 && steps.get(position - 1).op() instanceof ShuffleOps.Shuffle shuffle) {
            steps.set(position - 1, steps.get(position - 1).withOp(shuffle.limitedTo(limit.rows())));
        }
    }

    private static boolean keepsRowCount(Step step) {
        return step.op().keepsRowCount() && step.rejects() == null;
    }
}
