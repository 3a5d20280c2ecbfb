package io.reactivedata.expr.internal;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import java.util.Arrays;

/** Counts the values that are not null. */
final class Count implements Accumulator {
    @Override
    public DataType stateType() {
        return DataType.LONG;
    }

    @Override
    public Column accumulate(Column values) {
        return LongColumn.of(values.size() - values.validity().nullCount(values.size()));
    }

    @Override
    public Column combine(Column states) {
        LongColumn counts = (LongColumn) states.flat();
        return LongColumn.of(Arrays.stream(counts.toArray()).reduce(0, Math::addExact));
    }

    @Override
    public Column accumulate(Column values, Groups groups) {
        return LongColumn.of(groups.countPresent(values));
    }

    @Override
    public Column combine(Column states, Groups groups) {
        LongColumn counts = (LongColumn) states.flat();
        int[] ids = groups.ids();
        long[] totals = new long[groups.count()];
        for (int row = 0; row < ids.length; row++) {
            totals[ids[row]] += counts.get(row);
        }
        return LongColumn.of(totals);
    }
}
