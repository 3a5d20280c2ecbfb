package io.reactivedata.expr.internal;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleBuilder;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.ListColumn;
import java.util.Arrays;

/** Finds an exact quantile of doubles, by listing and sorting them. NaN is above all other numbers. */
final class Quantile extends Collect {
    private final double fraction;

    Quantile(double fraction) {
        super(DataType.DOUBLE);
        this.fraction = fraction;
    }

    @Override
    public DataType resultType() {
        return DataType.DOUBLE;
    }

    @Override
    public Column finish(Column states) {
        ListColumn lists = (ListColumn) states;
        double[] values = ((DoubleColumn) lists.elements().flat()).toArray();
        DoubleBuilder results = (DoubleBuilder) ColumnBuilder.of(DataType.DOUBLE, lists.size());
        for (int group = 0; group < lists.size(); group++) {
            if (lists.length(group) == 0) {
                results.appendNull();
            } else {
                results.append(quantile(values, lists.start(group), lists.end(group)));
            }
        }
        return results.build();
    }

    private double quantile(double[] values, int from, int to) {
        Arrays.sort(values, from, to);
        double position = fraction * (to - from - 1);
        double below = values[from + (int) position];
        double above = values[from + (int) Math.ceil(position)];
        double share = position - Math.floor(position);
        // Weighing the neighbours cannot overflow, as their difference could.
        return Double.compare(below, above) == 0 ? below : (1 - share) * below + share * above;
    }
}
