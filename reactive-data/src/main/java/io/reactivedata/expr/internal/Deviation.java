package io.reactivedata.expr.internal;

import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleBuilder;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import java.util.List;

/**
 * Finds the standard deviation of a sample of doubles. A state is a count, a mean and the sum of the squared distances
 * from it, which keeps its digits where a sum of squares would cancel.
 */
final class Deviation implements Accumulator {
    private static final DataType STATE = DataType.struct(
            Schema.of("count", DataType.LONG).and("mean", DataType.DOUBLE).and("squares", DataType.DOUBLE));

    @Override
    public DataType stateType() {
        return STATE;
    }

    @Override
    public Column accumulate(Column values, Groups groups) {
        DoubleColumn doubles = (DoubleColumn) values.flat();
        int[] ids = groups.ids();
        States states = new States(groups.count());
        for (int row = 0; row < ids.length; row++) {
            if (!doubles.isNull(row)) {
                states.add(ids[row], 1, doubles.get(row), 0);
            }
        }
        return states.build();
    }

    @Override
    public Column combine(Column parts, Groups groups) {
        States given = new States(parts);
        int[] ids = groups.ids();
        States states = new States(groups.count());
        for (int row = 0; row < ids.length; row++) {
            if (given.counts[row] > 0) {
                states.add(ids[row], given.counts[row], given.means[row], given.squares[row]);
            }
        }
        return states.build();
    }

    @Override
    public DataType resultType() {
        return DataType.DOUBLE;
    }

    @Override
    public Column finish(Column column) {
        States states = new States(column);
        DoubleBuilder results = (DoubleBuilder) ColumnBuilder.of(DataType.DOUBLE, column.size());
        for (int group = 0; group < column.size(); group++) {
            if (states.counts[group] < 2) {
                results.appendNull();
            } else {
                results.append(Math.sqrt(states.squares[group] / (states.counts[group] - 1)));
            }
        }
        return results.build();
    }

    private static final class States {
        final long[] counts;
        final double[] means;
        final double[] squares;

        States(int groups) {
            counts = new long[groups];
            means = new double[groups];
            squares = new double[groups];
        }

        States(Column column) {
            List<Column> fields = ((StructColumn) column).fields();
            counts = ((LongColumn) fields.get(0)).toArray();
            means = ((DoubleColumn) fields.get(1)).toArray();
            squares = ((DoubleColumn) fields.get(2)).toArray();
        }

        void add(int group, long count, double mean, double moreSquares) {
            double distance = mean - means[group];
            double share = (double) count / (counts[group] + count);
            means[group] += distance * share;
            squares[group] += moreSquares + distance * share * counts[group] * distance;
            counts[group] += count;
        }

        Column build() {
            return new StructColumn(
                    List.of(LongColumn.of(counts), DoubleColumn.of(means), DoubleColumn.of(squares)),
                    counts.length,
                    Validity.ALL);
        }
    }
}
