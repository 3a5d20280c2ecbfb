package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.internal.BoundAggregates;
import io.reactivedata.expr.internal.Groups;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.plan.KeyedOps;
import java.util.ArrayList;
import java.util.List;

/** Aggregates the rows of each key. */
final class GroupAggregates implements Grouping.Reducer {
    private final BoundAggregates aggregates;
    private final StateLayout layout;
    private final Schema output;

    GroupAggregates(KeyedOps.Group op, Schema input) {
        aggregates = BoundAggregates.bind(op.aggregates(), input);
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
    public Block finish(Block states) {
        List<Column> columns = new ArrayList<>(keysOf(states).columns());
        columns.addAll(aggregates.finish(layout.valuesOf(states)).columns());
        return Block.of(output, states.rowCount(), columns);
    }

    private static Groups groupsOf(KeyTable table) {
        return new Groups(table.ids(), table.size());
    }
}
