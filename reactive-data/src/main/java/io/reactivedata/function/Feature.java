package io.reactivedata.function;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.ValueException;
import io.reactivedata.expr.Conversions;
import java.util.Arrays;

/**
 * One column of a batch as numbers without nulls.
 *
 * @param values a flat column with {@code width} values for each row
 */
record Feature(String name, Column values, DataType type, int width) {
    static Feature of(Block batch, String name) {
        Feature feature = new Feature(
                name, batch.column(name).flat(), batch.schema().field(name).type(), 1);
        feature.refuseNulls();
        while (feature.type.kind() == DataKind.LIST) {
            feature = feature.elements();
            feature.refuseNulls();
        }
        if (!feature.type.isNumeric() && feature.type.kind() != DataKind.BOOLEAN) {
            throw new SchemaException(
                    "Cannot make an array of column '" + name + "': it holds " + feature.type + ", not numbers");
        }
        return feature;
    }

    private void refuseNulls() {
        if (values.validity().nullCount(values.size()) > 0) {
            throw refusal("it has a null. Filter such rows out, or fill them with coalesce");
        }
    }

    private Feature elements() {
        ListColumn lists = (ListColumn) values;
        int length = lists.size() == 0 ? 0 : lists.length(0);
        for (int row = 1; row < lists.size(); row++) {
            if (lists.length(row) != length) {
                throw refusal(
                        "it has lists of " + length + " and of " + lists.length(row) + ". Pad them to one length");
            }
        }
        Column elements = lists.elements().slice(lists.start(0), lists.size() * length);
        return new Feature(name, elements.flat(), type.elementType(), width * length);
    }

    /** Copies each row's values to {@code offset + row * stride}, as do the other overloads. */
    void copyTo(float[] target, int offset, int stride) {
        double[] numbers = doubles();
        for (int i = 0, start = offset; i < numbers.length; start += stride) {
            for (int at = start; at < start + width; at++, i++) {
                target[at] = (float) numbers[i];
                if (Float.isInfinite(target[at]) && !Double.isInfinite(numbers[i])) {
                    throw refusal(numbers[i] + " is too large for a float");
                }
            }
        }
    }

    void copyTo(double[] target, int offset, int stride) {
        double[] numbers = doubles();
        for (int i = 0, start = offset; i < numbers.length; start += stride) {
            for (int at = start; at < start + width; at++, i++) {
                target[at] = numbers[i];
            }
        }
    }

    void copyTo(long[] target, int offset, int stride) {
        LongColumn numbers = longs();
        for (int i = 0, start = offset; i < numbers.size(); start += stride) {
            for (int at = start; at < start + width; at++, i++) {
                target[at] = numbers.get(i);
            }
        }
    }

    private LongColumn longs() {
        try {
            return (LongColumn) Conversions.convert(values, type, DataType.LONG).flat();
        } catch (ValueException e) {
            throw new ValueException(e.getMessage() + ", in column '" + name + "'", e);
        }
    }

    private double[] doubles() {
        double[] numbers = new double[values.size()];
        if (values instanceof DoubleColumn doubles) {
            System.arraycopy(doubles.array(), doubles.offset(), numbers, 0, numbers.length);
        } else if (values instanceof FloatColumn floats) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = floats.get(i);
            }
        } else if (values instanceof BooleanColumn flags) {
            Arrays.setAll(numbers, i -> flags.get(i) ? 1 : 0);
        } else if (type.kind() == DataKind.DECIMAL) {
            Arrays.setAll(numbers, i -> ((Number) requireNonNull(values.value(type, i))).doubleValue());
        } else {
            LongColumn longs = longs();
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = (double) longs.get(i);
            }
        }
        return numbers;
    }

    private ValueException refusal(String reason) {
        return new ValueException("Cannot make an array of column '" + name + "': " + reason);
    }
}
