package io.reactivedata.internal.plan;

import io.reactivedata.block.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Works back from the outputs, and leaves out each column that nothing after it uses, down to the scans. */
final class ProjectionPushdown {
    private ProjectionPushdown() {}

    static Graph apply(Graph graph) {
        List<List<Schema>> schemas = graph.schemas();
        List<Pipeline> pipelines = new ArrayList<>(graph.pipelines());
        Map<Integer, Set<String>> wantedOf = new HashMap<>();
        for (int place = pipelines.size() - 1; place >= 0; place--) {
            Pipeline pipeline = pipelines.get(place);
            List<Schema> along = schemas.get(place);
            Set<String> wanted = wantedOf.getOrDefault(
                    place, Set.copyOf(along.get(along.size() - 1).names()));
            Deque<Step> steps = new ArrayDeque<>();
            for (int i = pipeline.steps().size() - 1; i >= 0; i--) {
                Step step = pipeline.steps().get(i);
                if (step.rejects() == null) {
                    step = step.withOp(step.op().keeping(Set.copyOf(wanted)));
                    wanted = step.op().needs(wanted, along.get(i));
                } else {
                    // A row is set aside whole, and even a column that nobody wants can make it bad.
                    wanted = Set.copyOf(along.get(i).names());
                }
                steps.addFirst(step);
            }
            Scan scan = pipeline.scan();
            if (scan != null) {
                List<String> columns =
                        along.get(0).names().stream().filter(wanted::contains).toList();
                pipeline = pipeline.withScan(scan.withColumns(along.get(0).select(columns)));
            }
            ResolvedJoin join = pipeline.join();
            if (join != null) {
                join = join.keeping(wanted);
                pipeline = pipeline.withJoin(join);
                for (JoinSide side : JoinSide.values()) {
                    wantedOf.put(pipeline.input(side), Set.copyOf(join.needs(side)));
                }
            } else {
                for (int input : pipeline.inputs()) {
                    wantedOf.computeIfAbsent(input, unused -> new HashSet<>()).addAll(wanted);
                }
            }
            pipelines.set(place, pipeline.withSteps(steps));
        }
        return withoutIdleSteps(new Graph(pipelines));
    }

    private static Graph withoutIdleSteps(Graph graph) {
        List<List<Schema>> schemas = graph.schemas();
        List<Pipeline> pipelines = new ArrayList<>();
        for (Pipeline pipeline : graph.pipelines()) {
            List<Schema> along = schemas.get(pipelines.size());
            pipelines.add(pipeline.withSteps(IntStream.range(0, pipeline.steps().size())
                    .filter(i -> !isIdle(pipeline.steps().get(i).op(), along.get(i), along.get(i + 1)))
                    .mapToObj(pipeline.steps()::get)
                    .toList()));
        }
        return new Graph(pipelines);
    }

    private static boolean isIdle(Op op, Schema input, Schema output) {
        if (op instanceof ColumnOps.Convert convert) {
            return (convert.type() == null || output.size() == 0) && input.equals(output);
        }
        return op instanceof ColumnOps.Select select && select.changesNothing(input);
    }
}
