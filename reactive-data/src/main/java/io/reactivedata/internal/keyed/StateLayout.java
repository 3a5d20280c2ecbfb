package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.ColumnKernels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lays out the states of groups as their keys, followed by one struct of whatever else is known of each. */
final class StateLayout {
    private final Schema keys;
    private final Schema values;
    private final Schema states;

    StateLayout(Schema keys, Schema values) {
        this.keys = keys;
        this.values = values;
        Schema numbered = Schema.of(IntStream.range(0, keys.size())
                .mapToObj(i -> keys.field(i).withName("key " + i))
                .toList());
        states = numbered.and("values", DataType.struct(values));
    }

    Block keysOfRows(Block rows) {
        return ColumnKernels.project(rows, keys);
    }

    Block keysOf(Block block) {
        return Block.of(keys, block.rowCount(), block.columns().subList(0, keys.size()));
    }

    Block valuesOf(Block block) {
        return Block.of(values, block.rowCount(), ((StructColumn) block.column(keys.size())).fields());
    }

    /** Returns a state for each different key, given how to make their values. */
    Block reduce(Block rowKeys, Function<KeyTable, Block> valuesByKey) {
        KeyTable table = new KeyTable(rowKeys);
        return states(table.firstOfEach(rowKeys), valuesByKey.apply(table).columns());
    }

    Block states(Block stateKeys, List<Column> stateValues) {
        List<Column> columns = new ArrayList<>(stateKeys.columns());
        columns.add(new StructColumn(stateValues, stateKeys.rowCount(), Validity.ALL));
        return Block.of(states, stateKeys.rowCount(), columns);
    }
}
