package io.reactivedata.internal.plan;

import io.reactivedata.expr.Expressions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Marks the scans whose rows are only counted, so that footers can answer for them. */
final class CountShortcut {
    private static final Op COUNT = new ColumnOps.Aggregate(List.of(Expressions.count()));

    private CountShortcut() {}

    static Graph apply(Graph graph) {
        List<Pipeline> pipelines = new ArrayList<>(graph.pipelines());
        Set<Integer> counted = new HashSet<>();
        for (int place = pipelines.size() - 1; place >= 0; place--) {
            Pipeline pipeline = pipelines.get(place);
            boolean onlyCounted = pipeline.steps().stream()
                    .map(Step::op)
                    .filter(op -> !(op instanceof RowOps.Limit))
                    .findFirst()
                    .map(COUNT::equals)
                    .orElse(counted.contains(place));
            Scan scan = pipeline.scan();
            if (onlyCounted && scan != null && scan.rejects() == null) {
                pipelines.set(place, pipeline.withScan(scan.counting()));
            } else if (onlyCounted && pipeline.isUnion()) {
                counted.addAll(pipeline.inputs());
            }
        }
        return new Graph(pipelines);
    }
}
