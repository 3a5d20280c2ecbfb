package io.reactivedata.internal.positional;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.SortKey;
import io.reactivedata.internal.key.KeyBytes;
import io.reactivedata.internal.key.KeySort;
import java.util.ArrayList;
import java.util.List;

/** Longs that travel with rows as their last column, through memory or disk, and are taken off again. */
final class Tags {
    private Tags() {}

    /** Returns the name that the next tag on such rows gets. */
    static String nameAfter(Schema schema) {
        String name = "tag";
        while (schema.contains(name)) {
            name += "_";
        }
        return name;
    }

    static Block add(Block block, long[] tags) {
        List<Column> columns = new ArrayList<>(block.columns());
        columns.add(LongColumn.of(tags));
        return block.withColumns(block.schema().and(nameAfter(block.schema()), DataType.LONG), columns);
    }

    static LongColumn of(Block tagged) {
        return (LongColumn) tagged.column(tagged.schema().size() - 1).flat();
    }

    static Block remove(Block tagged) {
        int size = tagged.schema().size() - 1;
        return tagged.withColumns(
                Schema.of(tagged.schema().fields().subList(0, size)),
                tagged.columns().subList(0, size));
    }

    /** Returns the positions of some tags, from the least tag up. Equal ones keep their order. */
    static int[] order(LongColumn tags) {
        Block keys = Block.of(Schema.of("tag", DataType.LONG), tags.size(), List.of(tags));
        return KeySort.order(KeyBytes.of(keys, List.of(SortKey.asc("tag"))));
    }
}
