package io.reactivedata.expr.internal;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;

/** Keeps the first or the last value. */
record Endmost(DataType stateType, boolean last) implements Accumulator {
    @Override
    public Column accumulate(Column values, Groups groups) {
        if (values.size() == 0) {
            return Column.constant(stateType, null, groups.count());
        }
        int[] ids = groups.ids();
        int[] kept = new int[groups.count()];
        for (int i = 0; i < ids.length; i++) {
            int row = last ? i : ids.length - 1 - i;
            if (!values.isNull(row)) {
                kept[ids[row]] = row;
            }
        }
        return values.take(kept, kept.length).flat().masked(groups.withValues(values));
    }

    @Override
    public Column combine(Column states, Groups groups) {
        return accumulate(states, groups);
    }
}
