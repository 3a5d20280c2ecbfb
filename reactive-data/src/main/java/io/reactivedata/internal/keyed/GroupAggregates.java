package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.internal.BoundAggregates;
import io.reactivedata.expr.internal.Collect;
import io.reactivedata.expr.internal.Groups;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.KeyedOps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Flux;

/** Aggregates the rows of each key, or all rows if there are no keys. */
final class GroupAggregates implements Reducer {
    private final KeyedOps.Group op;
    private final Schema input;
    private final Guard guard;
    private final BoundAggregates aggregates;
    private final StateLayout layout;
    private final Schema output;

    GroupAggregates(KeyedOps.Group op, Schema input, Guard guard) {
        this.op = op;
        this.input = input;
        this.guard = guard;
        aggregates = BoundAggregates.bind(op.aggregates(), input, guard);
        layout = new StateLayout(input.select(op.keys()), aggregates.partialSchema());
        output = op.schema(input);
    }

    @Override
    public Block keysOf(Block states) {
        return layout.keysOf(states);
    }

    @Override
    public Block partial(Block rows) {
        return layout.reduce(layout.keysOfRows(rows), table -> aggregates.partial(rows, groupsOf(table)));
    }

    @Override
    public Block combine(Block states) {
        return layout.reduce(keysOf(states), table -> aggregates.combine(layout.valuesOf(states), groupsOf(table)));
    }

    @Override
    public Flux<Block> finish(Block states) {
        return Flux.just(result(states, Map.of()));
    }

    /** Folds the states but for their lists of values, which are then worked off one by one. */
    @Override
    public Flux<Block> finishLarge(Partition group, Exchange exchange) {
        LongLists lists = new LongLists(op.toString(), aggregates, layout, group, guard, exchange);
        return exchange.fold(group, chunk -> lists.measuredAndEmptied(chunk.read()), this::combine)
                .flatMap(state -> lists.results(keysOf(state))
                        .flatMap(known ->
                                exchange.onWorker(() -> result(state, known)).single()))
                .flux();
    }

    @Override
    public Flux<Block> finishEmpty() {
        return op.keys().isEmpty()
                ? Flux.just(aggregates.finish(aggregates.partial(Block.empty(input))))
                : Flux.empty();
    }

    @Override
    public boolean keepsAllValues() {
        return aggregates.accumulators().stream().anyMatch(Collect.class::isInstance);
    }

    private Block result(Block states, Map<Integer, Column> known) {
        List<Column> columns = new ArrayList<>(keysOf(states).columns());
        columns.addAll(aggregates.finish(layout.valuesOf(states), known).columns());
        return Block.of(output, states.rowCount(), columns);
    }

    private static Groups groupsOf(KeyTable table) {
        return new Groups(table.ids(), table.size());
    }
}
