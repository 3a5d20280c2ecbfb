package io.reactivedata.expr;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Storage;
import io.reactivedata.block.Validity;
import io.reactivedata.error.ValueException;
import java.util.Arrays;

/**
 * Gives columns of any encoding as arrays that start at row 0, which is the shape of loop that the JIT vectorizes. An
 * array may be the column's own, and may be longer than the column.
 */
final class Vectors {
    private Vectors() {}

    static boolean[] booleans(Column column) {
        if (column instanceof ConstantColumn constant) {
            boolean[] filled = new boolean[column.size()];
            Arrays.fill(filled, booleans(constant.single())[0]);
            return filled;
        }
        BooleanColumn flat = (BooleanColumn) column.flat();
        return flat.offset() == 0 ? flat.array() : flat.toArray();
    }

    static int[] ints(Column column) {
        IntColumn flat = (IntColumn) column.flat();
        return flat.offset() == 0 ? flat.array() : flat.toArray();
    }

    /** Reads ints or longs. */
    static long[] longs(Column column) {
        if (column instanceof ConstantColumn constant) {
            long[] filled = new long[column.size()];
            Arrays.fill(filled, longs(constant.single())[0]);
            return filled;
        }
        if (column.storage() == Storage.LONG) {
            LongColumn flat = (LongColumn) column.flat();
            return flat.offset() == 0 ? flat.array() : flat.toArray();
        }
        int[] ints = ints(column);
        long[] wide = new long[column.size()];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = ints[i];
        }
        return wide;
    }

    /** Reads floats or doubles, or rounds ints or longs to the nearest. */
    static double[] doubles(Column column) {
        Column flat = column instanceof ConstantColumn ? column : column.flat();
        if (flat instanceof DoubleColumn doubles) {
            return doubles.offset() == 0 ? doubles.array() : doubles.toArray();
        }
        double[] wide = new double[column.size()];
        if (flat instanceof ConstantColumn constant) {
            Arrays.fill(wide, doubles(constant.single())[0]);
        } else if (flat instanceof FloatColumn floats) {
            for (int i = 0; i < wide.length; i++) {
                wide[i] = floats.get(i);
            }
        } else {
            long[] longs = longs(flat);
            for (int i = 0; i < wide.length; i++) {
                wide[i] = (double) longs[i];
            }
        }
        return wide;
    }

    /** Tells whether {@link #doubles} makes a new array for a column, which its caller may then overwrite. */
    static boolean copiesDoubles(Column column) {
        return !(column instanceof DoubleColumn doubles && doubles.offset() == 0);
    }

    /** Stores doubles as a column of doubles, or rounds them to floats. */
    static Column floating(DataType type, double[] values, int size, Validity validity) {
        if (type.kind() == DataKind.DOUBLE) {
            return new DoubleColumn(values, size, validity);
        }
        float[] narrow = new float[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (float) values[i];
        }
        return new FloatColumn(narrow, size, validity);
    }

    /**
     * Stores longs as a column of longs or of ints.
     *
     * @throws ValueException if a value is too large for an int
     */
    static Column integral(DataType type, long[] values, int size, Validity validity) {
        if (type.storage() == Storage.LONG) {
            return new LongColumn(values, size, validity);
        }
        int[] narrow = new int[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (int) values[i];
            if (narrow[i] != values[i] && validity.isValid(i)) {
                throw new ValueException(values[i] + " is out of the range of " + type);
            }
        }
        return new IntColumn(narrow, size, validity);
    }

    static int[] identity(int size) {
        int[] rows = new int[size];
        for (int i = 0; i < size; i++) {
            rows[i] = i;
        }
        return rows;
    }

    /** Returns the entries that the ids point to: as a dictionary column where that is possible and saves copying. */
    static Column lookUp(Column entries, IntColumn ids) {
        Column flat = entries.flat();
        if ((flat.storage() == Storage.BYTES || flat.storage() == Storage.DOUBLE)
                && flat.size() < ids.size()
                && flat.validity().nullCount(flat.size()) == 0) {
            return new DictionaryColumn(ids, flat);
        }
        return flat.take(ints(ids), ids.size()).masked(ids.validity());
    }
}
