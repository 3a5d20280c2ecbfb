package io.reactivedata.internal.plan;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Schema;
import io.reactivedata.expr.ColumnRef;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.Expressions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Moves each filter ahead of the steps that only copy its columns, into the inputs of a union or join, and tells a scan
 * of those that reach it. A filter that can fail stays behind the others, as they may guard it.
 */
final class FilterPushdown {
    private FilterPushdown() {}

    static Graph apply(Graph graph) {
        List<List<Schema>> schemas = graph.schemas();
        List<Pipeline> pipelines = new ArrayList<>(graph.pipelines());
        for (int place = pipelines.size() - 1; place >= 0; place--) {
            Pipeline pipeline = pipelines.get(place);
            Schema input = schemas.get(place).get(0);
            List<Step> steps = moveForward(pipeline.steps(), schemas.get(place));
            List<Step> leading = steps.stream()
                    .takeWhile(step -> step.op() instanceof RowOps.Filter)
                    .toList();
            Scan scan = pipeline.scan();
            if (scan != null) {
                pipeline = pipeline.withScan(scan.withFilters(safeConditions(leading, input)));
            } else if (pipeline.isUnion()) {
                pipeline.inputs()
                        .forEach(from -> pipelines.set(from, pipelines.get(from).followedBy(leading)));
                steps = steps.subList(leading.size(), steps.size());
            } else if (pipeline.join() != null) {
                List<Step> movable = leading.stream()
                        .takeWhile(filter -> !reportsBadRows(filter, input))
                        .toList();
                List<Step> staying = new ArrayList<>();
                for (Step filter : movable) {
                    intoJoin(filter, pipeline, pipelines, schemas).ifPresent(staying::add);
                }
                staying.addAll(steps.subList(movable.size(), steps.size()));
                steps = staying;
            }
            pipelines.set(place, pipeline.withSteps(steps));
        }
        return new Graph(pipelines);
    }

    private static boolean reportsBadRows(Step filter, Schema input) {
        return filter.rejects() != null
                && ((RowOps.Filter) filter.op()).condition().bind(input).canFail();
    }

    /** Adds the parts of a filter that concern one side of a join to that side, and returns the rest. */
    private static Optional<Step> intoJoin(
            Step filter, Pipeline joining, List<Pipeline> pipelines, List<List<Schema>> schemas) {
        ResolvedJoin join = requireNonNull(joining.join());
        List<Expr> rest =
                new ArrayList<>(((RowOps.Filter) filter.op()).condition().conjuncts());
        for (JoinSide side : JoinSide.values()) {
            int input = joining.input(side);
            List<Expr> moved = new ArrayList<>();
            for (Expr conjunct : List.copyOf(rest)) {
                join.onInput(conjunct, side, Graph.last(schemas.get(input))).ifPresent(condition -> {
                    moved.add(condition);
                    rest.remove(conjunct);
                });
            }
            pipelines.set(
                    input,
                    pipelines
                            .get(input)
                            .followedBy(filterOf(moved, filter).stream().toList()));
        }
        return filterOf(rest, filter);
    }

    private static Optional<Step> filterOf(List<Expr> conjuncts, Step original) {
        return conjuncts.isEmpty()
                ? Optional.empty()
                : Optional.of(original.withOp(new RowOps.Filter(Expressions.allOf(conjuncts))));
    }

    private record Placed(Step step, Schema input) {}

    private static List<Step> moveForward(List<Step> steps, List<Schema> schemas) {
        List<Placed> placed = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            // Filters that came from a union stand past the end of the schemas, and see the last.
            Placed next = new Placed(steps.get(i), schemas.get(Math.min(i, schemas.size() - 1)));
            int position = placed.size();
            while (position > 0) {
                Optional<Placed> earlier = before(placed.get(position - 1), next.step);
                if (earlier.isEmpty()) {
                    break;
                }
                next = earlier.get();
                position--;
            }
            placed.add(position, next);
        }
        return placed.stream().map(Placed::step).toList();
    }

    /** Returns the filter that does the same as a step when it stands before another, if there is one. */
    private static Optional<Placed> before(Placed other, Step step) {
        // Going first would spare the other step rows that it must report as bad.
        if (!(step.op() instanceof RowOps.Filter filter) || other.step.rejects() != null) {
            return Optional.empty();
        }
        Map<String, Expr> sources = new HashMap<>();
        for (String column : filter.condition().columns()) {
            other.step.op().sourceOf(column, other.input).ifPresent(name -> sources.put(column, new ColumnRef(name)));
        }
        if (sources.isEmpty() || sources.size() < filter.condition().columns().size()) {
            return Optional.empty();
        }
        Expr condition = filter.condition().substitute(column -> requireNonNull(sources.get(column)));
        // A step that drops rows may be all that keeps the condition from failing.
        if (!other.step.op().keepsRowCount() && condition.bind(other.input).canFail()) {
            return Optional.empty();
        }
        return Optional.of(new Placed(step.withOp(new RowOps.Filter(condition)), other.input));
    }

    /**
     * A source may test its conditions in any order, so it gets only those that cannot fail, and none that would skip a
     * row which an earlier one must report as bad.
     */
    private static List<Expr> safeConditions(List<Step> filters, Schema input) {
        List<Expr> safe = new ArrayList<>();
        for (Step step : filters) {
            for (Expr conjunct : ((RowOps.Filter) step.op()).condition().conjuncts()) {
                if (!conjunct.bind(input).canFail()) {
                    safe.add(conjunct);
                } else if (step.rejects() != null) {
                    return safe;
                }
            }
        }
        return safe;
    }
}
