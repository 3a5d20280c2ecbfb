package io.reactivedata.expr.internal;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleBuilder;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongToDoubleFunction;

/**
 * Finds exact quantiles of doubles, by listing and sorting them once. The result is a struct with a field for each
 * fraction. NaN is above all other numbers.
 */
public final class Quantiles extends Listing {
    private final List<Double> fractions = new ArrayList<>();

    Quantiles() {
        super(DataType.DOUBLE);
    }

    /** Adds a fraction while the aggregates are being bound, and returns the name of its field. */
    String include(Double fraction) {
        if (!fractions.contains(fraction)) {
            fractions.add(fraction);
        }
        return fraction.toString();
    }

    @Override
    public DataType resultType() {
        return DataType.struct(Schema.of(fractions.stream()
                .map(fraction -> SchemaField.of(fraction.toString(), DataType.DOUBLE))
                .toList()));
    }

    @Override
    public Column finish(Column states) {
        ListColumn lists = (ListColumn) states;
        double[] values = ((DoubleColumn) lists.elements().flat()).toArray();
        for (int group = 0; group < lists.size(); group++) {
            Arrays.sort(values, lists.start(group), lists.end(group));
        }
        return results(lists.size(), lists::length, group -> rank -> values[lists.start(group) + (int) rank]);
    }

    private Column results(int groups, IntToLongFunction counts, IntFunction<LongToDoubleFunction> sorted) {
        List<Column> fields = new ArrayList<>();
        for (double fraction : fractions) {
            DoubleBuilder results = (DoubleBuilder) ColumnBuilder.of(DataType.DOUBLE, groups);
            for (int group = 0; group < groups; group++) {
                long count = counts.applyAsLong(group);
                if (count == 0) {
                    results.appendNull();
                } else {
                    results.append(valueAt(fraction * (count - 1), sorted.apply(group)));
                }
            }
            fields.add(results.build());
        }
        return new StructColumn(fields, groups, Validity.ALL);
    }

    private static double valueAt(double position, LongToDoubleFunction sorted) {
        // Adding zero makes the two zeros one, so that it does not matter how they were sorted.
        double below = sorted.applyAsDouble((long) position) + 0.0;
        double above = sorted.applyAsDouble((long) Math.ceil(position)) + 0.0;
        double share = position - Math.floor(position);
        // Weighing the neighbours cannot overflow, as their difference could.
        return Double.compare(below, above) == 0 ? below : (1 - share) * below + share * above;
    }

    /** Returns a way to finish one group of so many values, which have been sorted elsewhere. */
    public Picker picker(long count) {
        return new Picker(count);
    }

    /** Picks the values that the quantiles lie between, as all stream by in their order. */
    public final class Picker {
        private final long count;
        private final NavigableSet<Long> missing = new TreeSet<>();
        private final Map<Long, Double> picked = new HashMap<>();
        private long seen;

        private Picker(long count) {
            this.count = count;
            for (double fraction : fractions) {
                missing.add((long) (fraction * (count - 1)));
                missing.add((long) Math.ceil(fraction * (count - 1)));
            }
        }

        /** Looks at the next values, and tells whether it has all that it needs. */
        public boolean pickFrom(DoubleColumn values) {
            while (!missing.isEmpty() && missing.first() < seen + values.size()) {
                long rank = missing.first();
                picked.put(rank, values.get((int) (rank - seen)));
                missing.remove(rank);
            }
            seen += values.size();
            return missing.isEmpty();
        }

        public Column result() {
            return results(1, group -> count, group -> rank -> requireNonNull(picked.get(rank)));
        }
    }
}
