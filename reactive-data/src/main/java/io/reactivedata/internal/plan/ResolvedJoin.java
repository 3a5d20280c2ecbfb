package io.reactivedata.internal.plan;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.expr.ColumnRef;
import io.reactivedata.expr.Expr;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A join that has been checked against its inputs.
 *
 * @param keys the types in which the keys of the two sides are compared
 */
public record ResolvedJoin(JoinSpec spec, Schema keys, List<Output> outputs, CallSite site) implements Serializable {
    /** A column of the result, and the column of the left side, the right side or either that it is taken from. */
    public record Output(
            SchemaField field,
            @Nullable String left,
            @Nullable String right) implements Serializable {
        public Optional<String> source(JoinSide side) {
            return Optional.ofNullable(side == JoinSide.LEFT ? left : right);
        }
    }

    public Schema schema() {
        return Schema.of(outputs.stream().map(Output::field).toList());
    }

    /** Describes how the rows of the two sides meet. */
    public String exchange() {
        return spec.kind() == JoinKind.ZIP ? "the right side is kept" : "broadcast if a side fits in memory, else hash";
    }

    /** Returns the columns that the join reads of one side. */
    public List<String> needs(JoinSide side) {
        return Stream.concat(spec.keys(side).stream(), outputs.stream().flatMap(output -> output.source(side).stream()))
                .distinct()
                .toList();
    }

    ResolvedJoin keeping(Set<String> columns) {
        return new ResolvedJoin(
                spec,
                keys,
                outputs.stream()
                        .filter(output -> columns.contains(output.field.name()))
                        .toList(),
                site);
    }

    /** Returns the condition on one input that does the same as a condition on the result, if there is one. */
    Optional<Expr> onInput(Expr condition, JoinSide side, Schema input) {
        Map<String, Expr> sources = new HashMap<>();
        for (Output output : outputs) {
            output.source(side)
                    .filter(name -> input.field(name).type().sameShape(output.field.type()))
                    .ifPresent(name -> sources.put(output.field.name(), new ColumnRef(name)));
        }
        // Rows without a match may be all that the condition fails on.
        if (spec.kind() == JoinKind.ZIP
                || spec.kind().mayLack(side)
                || !sources.keySet().containsAll(condition.columns())
                || condition.bind(schema()).canFail()) {
            return Optional.empty();
        }
        return Optional.of(condition.substitute(column -> requireNonNull(sources.get(column))));
    }
}
