package io.reactivedata.internal.bind;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;

/** Reads primitives without boxing. {@link RecordHandles} finds these methods by name. */
final class Primitives {
    private Primitives() {}

    static boolean booleanAt(Site site, BooleanColumn column, int row) {
        requirePresent(site, column, row);
        return column.get(row);
    }

    static int intAt(Site site, IntColumn column, int row) {
        requirePresent(site, column, row);
        return column.get(row);
    }

    static long longAt(Site site, LongColumn column, int row) {
        requirePresent(site, column, row);
        return column.get(row);
    }

    static float floatAt(Site site, FloatColumn column, int row) {
        requirePresent(site, column, row);
        return column.get(row);
    }

    static double doubleAt(Site site, DoubleColumn column, int row) {
        requirePresent(site, column, row);
        return column.get(row);
    }

    static short shortAt(Site site, IntColumn column, int row) {
        int value = intAt(site, column, row);
        if (value != (short) value) {
            throw site.cannotRead(value, "it is out of range", "Use int");
        }
        return (short) value;
    }

    static byte byteAt(Site site, IntColumn column, int row) {
        int value = intAt(site, column, row);
        if (value != (byte) value) {
            throw site.cannotRead(value, "it is out of range", "Use int");
        }
        return (byte) value;
    }

    private static void requirePresent(Site site, Column column, int row) {
        if (column.isNull(row)) {
            throw site.cannotRead(null, "a primitive cannot be null", "Use a boxed type, or filter the nulls out");
        }
    }
}
