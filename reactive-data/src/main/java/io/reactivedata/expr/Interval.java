package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Storage;
import java.util.Optional;

/**
 * The values from one key to another, both included, or all others. A key is a long that orders as its value does, so
 * that one subtraction and one comparison test a value of any primitive type.
 */
record Interval(long low, long high, boolean inside) {
    private static final Interval NOTHING = new Interval(Long.MIN_VALUE, Long.MAX_VALUE, false);

    /** Returns the values that stand in a relation to a bound, if its type has keys. */
    static Optional<Interval> of(Relation relation, ConstantNode bound) {
        return hasKeys(bound.type()) ? Optional.of(of(relation, keys(bound.single())[0])) : Optional.empty();
    }

    private static Interval of(Relation relation, long key) {
        return switch (relation) {
            case EQ, NE -> new Interval(key, key, relation == Relation.EQ);
            case LE -> new Interval(Long.MIN_VALUE, key, true);
            case GE -> new Interval(key, Long.MAX_VALUE, true);
            case LT -> key == Long.MIN_VALUE ? NOTHING : of(Relation.LE, key - 1);
            case GT -> key == Long.MAX_VALUE ? NOTHING : of(Relation.GE, key + 1);
        };
    }

    static boolean hasKeys(DataType type) {
        return type.storage() == Storage.INT || type.storage() == Storage.LONG || Types.isFloating(type);
    }

    static long[] keys(Column column) {
        if (column.storage() == Storage.INT || column.storage() == Storage.LONG) {
            return Vectors.longs(column);
        }
        double[] values = Vectors.doubles(column);
        long[] keys = new long[column.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = key(values[i]);
        }
        return keys;
    }

    private static long key(double value) {
        // Adding zero joins the two zeros, and doubleToLongBits joins all NaNs.
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    /** Returns the values in both of two intervals that are {@link #inside}. */
    Interval intersect(Interval other) {
        Interval both = new Interval(Math.max(low, other.low), Math.min(high, other.high), true);
        return both.low > both.high ? NOTHING : both;
    }

    /** Returns 1 if the key belongs, else 0, by arithmetic alone: a filter's branches cannot be predicted. */
    private int count(long key) {
        long distance = key - low;
        long width = high - low;
        long borrow = (~width & distance) | (~(width ^ distance) & (width - distance));
        return (int) (borrow >>> 63) ^ (inside ? 1 : 0);
    }

    boolean[] test(Column column) {
        long[] keys = keys(column);
        boolean[] out = new boolean[column.size()];
        for (int i = 0; i < out.length; i++) {
            out[i] = count(keys[i]) != 0;
        }
        return out;
    }

    /** Writes the rows whose value belongs, null or not, and returns how many there are. */
    int select(Column flat, int[] rows) {
        if (flat instanceof IntColumn ints) {
            return select(ints.array(), ints.offset(), rows);
        } else if (flat instanceof DoubleColumn doubles) {
            return select(doubles.array(), doubles.offset(), rows);
        }
        return flat instanceof LongColumn longs
                ? select(longs.array(), longs.offset(), rows)
                : select(keys(flat), 0, rows);
    }

    private int select(int[] values, int offset, int[] rows) {
        // Among ints a difference cannot overflow a long, so its sign is enough.
        long least = Math.max(low, Integer.MIN_VALUE);
        long most = Math.min(high, Integer.MAX_VALUE);
        int flip = inside ? 1 : 0;
        int kept = 0;
        for (int i = 0; i < rows.length; i++) {
            long value = values[offset + i];
            rows[kept] = i;
            kept += (int) (((value - least) | (most - value)) >>> 63) ^ flip;
        }
        return kept;
    }

    private int select(long[] values, int offset, int[] rows) {
        int kept = 0;
        for (int i = 0; i < rows.length; i++) {
            rows[kept] = i;
            kept += count(values[offset + i]);
        }
        return kept;
    }

    private int select(double[] values, int offset, int[] rows) {
        int kept = 0;
        for (int i = 0; i < rows.length; i++) {
            rows[kept] = i;
            kept += count(key(values[offset + i]));
        }
        return kept;
    }
}
