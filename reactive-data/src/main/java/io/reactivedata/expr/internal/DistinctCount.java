package io.reactivedata.expr.internal;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.key.KeyTable;
import java.util.List;
import java.util.stream.IntStream;

/** Counts the different values, by listing each once. */
public final class DistinctCount extends Listing {
    DistinctCount(DataType element) {
        super(element);
    }

    @Override
    public Column accumulate(Column values, Groups groups) {
        Schema schema =
                Schema.of("group", DataType.INT).and("value", stateType().elementType());
        Block pairs = Block.of(schema, values.size(), List.of(IntColumn.of(groups.ids()), values));
        Block different = new KeyTable(pairs).firstOfEach(pairs);
        return super.accumulate(
                different.column(1), new Groups(((IntColumn) different.column(0)).toArray(), groups.count()));
    }

    @Override
    public DataType resultType() {
        return DataType.LONG;
    }

    @Override
    public Column finish(Column states) {
        ListColumn lists = (ListColumn) states;
        return LongColumn.of(
                IntStream.range(0, lists.size()).mapToLong(lists::length).toArray());
    }
}
