package io.reactivedata.expr.internal;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Validity;
import java.util.Arrays;

/** An aggregate whose state is a list of values, in their order, and so grows with its group. */
public abstract sealed class Listing implements Accumulator permits Collect, DistinctCount, Quantiles {
    private final DataType element;

    Listing(DataType element) {
        this.element = element;
    }

    /** Returns the values of all the given states, end to end. */
    public static Column valuesOf(Column states) {
        ListColumn lists = (ListColumn) states;
        return lists.elements().slice(lists.start(0), lists.start(lists.size()) - lists.start(0));
    }

    @Override
    public final DataType stateType() {
        return DataType.list(element);
    }

    @Override
    public Column accumulate(Column values, Groups groups) {
        long[] counts = groups.countPresent(values);
        int[] offsets = new int[counts.length + 1];
        for (int group = 0; group < counts.length; group++) {
            offsets[group + 1] = offsets[group] + (int) counts[group];
        }
        int[] ids = groups.ids();
        int[] next = offsets.clone();
        int[] rows = new int[offsets[counts.length]];
        for (int row = 0; row < ids.length; row++) {
            if (!values.isNull(row)) {
                rows[next[ids[row]]++] = row;
            }
        }
        return new ListColumn(values.take(rows, rows.length).flat(), offsets, counts.length, Validity.ALL);
    }

    @Override
    public final Column combine(Column states, Groups groups) {
        ListColumn lists = (ListColumn) states;
        int first = lists.start(0);
        Column values = valuesOf(lists);
        int[] ids = new int[values.size()];
        for (int row = 0; row < lists.size(); row++) {
            Arrays.fill(ids, lists.start(row) - first, lists.end(row) - first, groups.ids()[row]);
        }
        return accumulate(values, new Groups(ids, groups.count()));
    }
}
