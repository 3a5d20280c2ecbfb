package io.reactivedata.internal.bind;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ColumnBuilder;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntBuilder;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;

/** An array of primitives other than {@code byte[]}, which is binary. */
final class ArrayCodec extends SequenceCodec {
    private final Class<?> primitive;

    ArrayCodec(Site site, Codec element, Class<?> primitive) {
        super(site, element);
        this.primitive = primitive;
    }

    @Override
    RangeReader openElements(DataType elementType, Column elements) {
        Column flat = elements.flat();
        RangeReader copies = copier(flat);
        if (!flat.validity().mayHaveNulls()) {
            return copies;
        }
        return (first, count) -> {
            if (flat.validity().skip(first).nullCount(count) > 0) {
                throw site().cannotRead(null, "an array of primitives cannot hold it", "Use a List");
            }
            return copies.get(first, count);
        };
    }

    private RangeReader copier(Column flat) {
        if (primitive == short.class) {
            return (first, count) -> shorts((IntColumn) flat, first, count);
        }
        return switch (flat.storage()) {
            case BOOLEAN -> (first, count) -> ((BooleanColumn) flat.slice(first, count)).toArray();
            case INT -> (first, count) -> ((IntColumn) flat.slice(first, count)).toArray();
            case LONG -> (first, count) -> ((LongColumn) flat.slice(first, count)).toArray();
            case FLOAT -> (first, count) -> ((FloatColumn) flat.slice(first, count)).toArray();
            default -> (first, count) -> ((DoubleColumn) flat.slice(first, count)).toArray();
        };
    }

    private short[] shorts(IntColumn ints, int first, int count) {
        short[] shorts = new short[count];
        for (int i = 0; i < count; i++) {
            shorts[i] = Primitives.shortAt(site(), ints, first + i);
        }
        return shorts;
    }

    @Override
    void writeElements(ColumnBuilder elements, Object sequence) {
        if (sequence instanceof short[] shorts) {
            for (short value : shorts) {
                ((IntBuilder) elements).append(value);
            }
            return;
        }
        elements.appendAll(
                switch (element.type().storage()) {
                    case BOOLEAN -> BooleanColumn.of((boolean[]) sequence);
                    case INT -> IntColumn.of((int[]) sequence);
                    case LONG -> LongColumn.of((long[]) sequence);
                    case FLOAT -> FloatColumn.of((float[]) sequence);
                    default -> DoubleColumn.of((double[]) sequence);
                });
    }
}
