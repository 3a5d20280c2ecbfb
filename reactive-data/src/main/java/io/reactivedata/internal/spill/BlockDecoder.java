package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.RowOrigins;
import io.reactivedata.block.Schema;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads what {@link BlockEncoder} wrote. It trusts the bytes, which have passed their checksum. */
public final class BlockDecoder {
    private final ByteBuffer in;

    private BlockDecoder(ByteBuffer in) {
        this.in = in.order(ByteOrder.LITTLE_ENDIAN);
    }

    public static Block decode(Schema schema, ByteBuffer bytes) {
        BlockDecoder decoder = new BlockDecoder(bytes);
        int rows = decoder.in.getInt();
        Block block = Block.of(schema, rows, decoder.columns(schema, rows));
        if (!decoder.flag()) {
            return block;
        }
        return block.withOrigins(
                new RowOrigins(decoder.column(DataType.STRING, rows), decoder.column(DataType.LONG, rows)));
    }

    private List<Column> columns(Schema schema, int size) {
        List<Column> columns = new ArrayList<>();
        schema.fields().forEach(field -> columns.add(column(field.type(), size)));
        return columns;
    }

    private Column column(DataType type, int size) {
        return switch (in.get()) {
            case BlockEncoder.CONSTANT -> new ConstantColumn(flat(type, 1), size);
            case BlockEncoder.DICTIONARY -> {
                Column dictionary = flat(type, in.getInt());
                yield new DictionaryColumn((IntColumn) flat(DataType.INT, size), dictionary);
            }
            default -> flat(type, size);
        };
    }

    private Column flat(DataType type, int size) {
        int flags = in.get();
        boolean narrowed = (flags & BlockEncoder.NARROWED) != 0;
        Validity validity =
                (flags & BlockEncoder.HAS_NULLS) != 0 ? Validity.of(longs(Validity.wordsFor(size))) : Validity.ALL;
        return switch (type.storage()) {
            case BOOLEAN -> new BooleanColumn(booleans(size), size, validity);
            case INT -> new IntColumn(ints(0, size, narrowed), size, validity);
            case LONG -> new LongColumn(narrowed ? NarrowIntegers.readLongs(in, size) : longs(size), size, validity);
            case FLOAT -> new FloatColumn(floats(size), size, validity);
            case DOUBLE -> new DoubleColumn(doubles(size), size, validity);
            case BYTES -> {
                int[] offsets = offsets(size, narrowed);
                byte[] data = new byte[offsets[size]];
                in.get(data);
                yield new BytesColumn(data, offsets, size, validity);
            }
            case LIST -> {
                int[] offsets = offsets(size, narrowed);
                yield new ListColumn(column(type.elementType(), offsets[size]), offsets, size, validity);
            }
            case STRUCT -> new StructColumn(columns(type.fields(), size), size, validity);
        };
    }

    private boolean flag() {
        return in.get() != 0;
    }

    private boolean[] booleans(int count) {
        boolean[] values = new boolean[count];
        for (int i = 0; i < count; i++) {
            values[i] = flag();
        }
        return values;
    }

    private int[] offsets(int size, boolean narrowed) {
        int[] values = ints(1, size, narrowed);
        return narrowed ? BlockEncoder.toEnds(values) : values;
    }

    private int[] ints(int leadingZeros, int count, boolean narrowed) {
        int[] values = new int[leadingZeros + count];
        if (narrowed) {
            NarrowIntegers.readInts(in, values, leadingZeros);
        } else {
            BlockEncoder.next(in, count * Integer.BYTES).asIntBuffer().get(values, leadingZeros, count);
        }
        return values;
    }

    private long[] longs(int count) {
        long[] values = new long[count];
        BlockEncoder.next(in, count * Long.BYTES).asLongBuffer().get(values);
        return values;
    }

    private float[] floats(int count) {
        float[] values = new float[count];
        BlockEncoder.next(in, count * Float.BYTES).asFloatBuffer().get(values);
        return values;
    }

    private double[] doubles(int count) {
        double[] values = new double[count];
        BlockEncoder.next(in, count * Double.BYTES).asDoubleBuffer().get(values);
        return values;
    }
}
