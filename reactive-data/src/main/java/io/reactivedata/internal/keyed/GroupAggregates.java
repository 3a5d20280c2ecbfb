package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.expr.internal.BoundAggregates;
import io.reactivedata.expr.internal.Groups;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.plan.KeyedOps;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aggregates the rows of each key. A state is the keys, followed by one struct of the aggregates' partial results. */
final class GroupAggregates implements Grouping.Reducer {
    private final Schema keys;
    private final BoundAggregates aggregates;
    private final Schema stateSchema;
    private final Schema output;

    GroupAggregates(KeyedOps.Group op, Schema input) {
        keys = input.select(op.keys());
        aggregates = BoundAggregates.bind(op.aggregates(), input);
        output = op.schema(input);
        Schema numbered = Schema.of(IntStream.range(0, keys.size())
                .mapToObj(i -> keys.field(i).withName("key " + i))
                .toList());
        stateSchema = numbered.and("partials", DataType.struct(aggregates.partialSchema()));
    }

    @Override
    public Block keysOf(Block states) {
        return Block.of(keys, states.rowCount(), states.columns().subList(0, keys.size()));
    }

    @Override
    public Block partial(Block rows) {
        return reduce(ColumnKernels.project(rows, keys), groups -> aggregates.partial(rows, groups));
    }

    @Override
    public Block combine(Block states) {
        return reduce(keysOf(states), groups -> aggregates.combine(partialsOf(states), groups));
    }

    @Override
    public Block finish(Block states) {
        return beside(
                output, keysOf(states), aggregates.finish(partialsOf(states)).columns());
    }

    private Block reduce(Block rowKeys, Function<Groups, Block> accumulate) {
        KeyTable table = new KeyTable(rowKeys);
        Block partials = accumulate.apply(new Groups(table.ids(), table.size()));
        Column struct = new StructColumn(partials.columns(), table.size(), Validity.ALL);
        return beside(stateSchema, table.firstOfEach(rowKeys), List.of(struct));
    }

    private Block partialsOf(Block states) {
        StructColumn partials = (StructColumn) states.column(keys.size());
        return Block.of(aggregates.partialSchema(), states.rowCount(), partials.fields());
    }

    private static Block beside(Schema schema, Block keys, List<Column> more) {
        return Block.of(
                schema,
                keys.rowCount(),
                Stream.concat(keys.columns().stream(), more.stream()).toList());
    }
}
