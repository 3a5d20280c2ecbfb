package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.internal.GlobalAggregation;
import java.util.List;

/** A global aggregate in two halves: the tasks reduce each block to one row, and those rows are merged in order. */
public final class Aggregation {
    private final GlobalAggregation aggregation;
    private final Schema input;
    private final Guard guard;

    public Aggregation(List<Expr> exprs, Schema input, Guard guard) {
        this.aggregation = GlobalAggregation.bind(exprs, input);
        this.input = input;
        this.guard = guard;
    }

    Kernel partial() {
        return guard.locating(aggregation::partial);
    }

    /** Returns the operator that merges partial rows, and emits one block of one row when they have ended. */
    public Operator gather() {
        return partials -> partials.reduceWith(() -> aggregation.partial(Block.empty(input)), this::merge)
                .map(guard.locating(aggregation::finish)::process)
                .flux();
    }

    private Block merge(Block soFar, Block next) {
        try {
            return aggregation.merge(soFar, next);
        } catch (ValueException e) {
            throw guard.located(e);
        }
    }
}
