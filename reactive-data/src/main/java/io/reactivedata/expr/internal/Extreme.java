package io.reactivedata.expr.internal;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import java.math.BigInteger;
import java.util.Arrays;

/** Finds the least or the greatest value, in the order of the comparison operators. */
final class Extreme implements Accumulator {
    private final DataType type;
    private final boolean greatest;

    Extreme(DataType type, boolean greatest) {
        this.type = type;
        this.greatest = greatest;
    }

    @Override
    public DataType stateType() {
        return type;
    }

    @Override
    public Column accumulate(Column values) {
        Column present = Present.distinctOf(values);
        // Taking the row copies it, so that the state does not keep the block alive.
        return present.size() == 0 ? Column.constant(type, null, 1) : present.take(new int[] {bestRow(present)}, 1);
    }

    private int bestRow(Column present) {
        int best = 0;
        for (int row = 1; row < present.size(); row++) {
            if (beats(present, row, best)) {
                best = row;
            }
        }
        return best;
    }

    private boolean beats(Column flat, int row, int rival) {
        int order = compare(flat, row, rival);
        return greatest ? order > 0 : order < 0;
    }

    private int compare(Column flat, int a, int b) {
        if (flat instanceof LongColumn longs) {
            return Long.compare(longs.get(a), longs.get(b));
        } else if (flat instanceof DoubleColumn doubles) {
            return Double.compare(doubles.get(a), doubles.get(b));
        } else if (flat instanceof IntColumn ints) {
            return Integer.compare(ints.get(a), ints.get(b));
        } else if (flat instanceof FloatColumn floats) {
            return Float.compare(floats.get(a), floats.get(b));
        } else if (flat instanceof BooleanColumn flags) {
            return Boolean.compare(flags.get(a), flags.get(b));
        }
        return compareBytes((BytesColumn) flat, a, b);
    }

    private int compareBytes(BytesColumn bytes, int a, int b) {
        if (type.kind() == DataKind.DECIMAL) {
            return new BigInteger(bytes.get(a)).compareTo(new BigInteger(bytes.get(b)));
        }
        byte[] data = bytes.data();
        return Arrays.compareUnsigned(data, bytes.start(a), bytes.end(a), data, bytes.start(b), bytes.end(b));
    }

    @Override
    public Column combine(Column states) {
        return accumulate(states);
    }

    @Override
    public Column accumulate(Column values, Groups groups) {
        Column flat = values.flat();
        int[] ids = groups.ids();
        int[] best = new int[groups.count()];
        Arrays.fill(best, -1);
        for (int row = 0; row < ids.length; row++) {
            int rival = best[ids[row]];
            if (rival < 0 || flat.isNull(rival) || (!flat.isNull(row) && beats(flat, row, rival))) {
                best[ids[row]] = row;
            }
        }
        return flat.take(best, best.length);
    }

    @Override
    public Column combine(Column states, Groups groups) {
        return accumulate(states, groups);
    }
}
