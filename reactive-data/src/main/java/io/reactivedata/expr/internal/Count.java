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
}
