package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.internal.BoundAggregates;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;

/** A global aggregate: the tasks reduce each block to one row, and those rows are merged in order. */
public final class Aggregation implements Reduction {
    private static final int BLOCK_OVERHEAD = 256;

    private final BoundAggregates aggregates;
    private final Schema input;
    private final Guard guard;

    public Aggregation(List<Expr> exprs, Schema input, Guard guard) {
        this.aggregates = BoundAggregates.bind(exprs, input);
        this.input = input;
        this.guard = guard;
    }

    @Override
    public Block partial(Block block) {
        return guard.locate(() -> aggregates.partial(block));
    }

    /** Emits one block of one row when the partial rows have ended. */
    @Override
    public Flux<Block> gather(Flux<Block> partials) {
        return partials.collect(Backlog::new, Backlog::add)
                .map(backlog -> guard.locate(() -> aggregates.finish(backlog.merged())))
                .flux();
    }

    /** The state so far, and the rows that wait until they weigh as much, so that a growing state is seldom copied. */
    private final class Backlog {
        private final List<Block> rows = new ArrayList<>(List.of(partial(Block.empty(input))));
        private long credit;

        void add(Block partial) {
            rows.add(partial);
            credit -= partial.bytes() + BLOCK_OVERHEAD;
            if (credit <= 0) {
                Block merged = merged();
                rows.clear();
                rows.add(merged);
                credit = merged.bytes();
            }
        }

        Block merged() {
            return guard.locate(() -> aggregates.merge(rows));
        }
    }
}
