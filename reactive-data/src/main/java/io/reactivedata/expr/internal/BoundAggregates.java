package io.reactivedata.expr.internal;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.BoundExpr;
import io.reactivedata.expr.Expr;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Aggregates all rows, or those of each group, into one, in three steps that may run on any threads: {@link #partial} for
 * each block, {@link #merge} of the partial results, and {@link #finish}.
 */
public final class BoundAggregates {
    private final List<AggregateStates.State> states;
    private final Schema partialSchema;
    private final Schema finishedSchema;
    private final List<BoundExpr> results;
    private final Schema schema;

    private BoundAggregates(List<AggregateStates.State> states, List<Expr> overStates) {
        this.states = states;
        partialSchema =
                Schema.of(states.stream().map(AggregateStates.State::field).toList());
        finishedSchema =
                Schema.of(states.stream().map(AggregateStates.State::result).toList());
        results = overStates.stream().map(expr -> expr.bind(finishedSchema)).toList();
        schema = Schema.of(results.stream().map(BoundExpr::field).toList());
    }

    /**
     * Binds aggregates, or expressions over them, to the schema of the input.
     *
     * @throws io.reactivedata.error.SchemaException if a column is missing, of the wrong type or outside any aggregate
     */
    public static BoundAggregates bind(List<Expr> exprs, Schema input) {
        return bind(exprs, input, Supervisor.NONE);
    }

    /** Does the same for a run that may call a user's functions. */
    public static BoundAggregates bind(List<Expr> exprs, Schema input, Supervisor supervisor) {
        AggregateStates split = new AggregateStates(input, supervisor);
        List<Expr> overStates = exprs.stream()
                .map(expr -> split.overStates(expr).as(expr.name()))
                .toList();
        return new BoundAggregates(split.states(), overStates);
    }

    /** Returns the schema of the result. */
    public Schema schema() {
        return schema;
    }

    public Schema partialSchema() {
        return partialSchema;
    }

    /** Returns what fills each column of the partial results. */
    public List<Accumulator> accumulators() {
        return states.stream().map(AggregateStates.State::accumulator).toList();
    }

    /** Tells whether the partial results of all rows are so small and quick to merge that one thread can do it. */
    public boolean isLight() {
        return accumulators().stream().noneMatch(each -> each instanceof Listing || each instanceof UserAccumulator);
    }

    /** Returns one row of partial results. That of an empty block changes nothing in a merge. */
    public Block partial(Block block) {
        List<Column> columns = states.stream()
                .map(state -> state.accumulator().accumulate(state.input().apply(block)))
                .toList();
        return Block.of(partialSchema, 1, columns);
    }

    /** Returns a row of partial results for each group. */
    public Block partial(Block block, Groups groups) {
        List<Column> columns = states.stream()
                .map(state -> state.accumulator().accumulate(state.input().apply(block), groups))
                .toList();
        return Block.of(partialSchema, groups.count(), columns);
    }

    /** Joins partial results into one row for each group. */
    public Block combine(Block partials, Groups groups) {
        if (groups.count() == partials.rowCount()) {
            return partials;
        }
        List<Column> columns = IntStream.range(0, states.size())
                .mapToObj(i -> states.get(i).accumulator().combine(partials.column(i), groups))
                .toList();
        return Block.of(partialSchema, groups.count(), columns);
    }

    /** Joins partial results into one row. */
    public Block merge(List<Block> partials) {
        Block all = Block.concat(partials);
        List<Column> columns = IntStream.range(0, states.size())
                .mapToObj(i -> states.get(i).accumulator().combine(all.column(i)))
                .toList();
        return Block.of(partialSchema, 1, columns);
    }

    /** Turns each row of merged partial results into a row of the result. */
    public Block finish(Block partial) {
        return finish(partial, Map.of());
    }

    /** Does the same, where the results of some {@link #accumulators} are known, by their places. */
    public Block finish(Block partial, Map<Integer, Column> known) {
        List<Column> columns = IntStream.range(0, states.size())
                .mapToObj(i -> known.containsKey(i)
                        ? known.get(i)
                        : states.get(i).accumulator().finish(partial.column(i)))
                .toList();
        Block finished = Block.of(finishedSchema, partial.rowCount(), columns);
        return Block.of(
                schema,
                partial.rowCount(),
                results.stream().map(result -> result.evaluate(finished)).toList());
    }
}
