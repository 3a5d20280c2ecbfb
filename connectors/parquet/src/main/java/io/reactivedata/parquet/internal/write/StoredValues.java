package io.reactivedata.parquet.internal.write;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.parquet.internal.format.Float16;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.LeafType;
import io.reactivedata.parquet.internal.format.LeafType.Meaning;
import io.reactivedata.parquet.internal.format.Node.Leaf;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Turns a leaf's values into what the file stores, and refuses those that would not read back the same. */
final class StoredValues {
    private StoredValues() {}

    /** Takes columns that are not empty and have no nulls, and an array for numbers that is long enough. */
    static ChunkValues of(Leaf leaf, SchemaElement element, List<Column> parts, int count, long[] bits) {
        LeafType type = leaf.type();
        boolean bytes = type.physical() == Type.BYTE_ARRAY
                || (type.physical() == Type.FIXED_LEN_BYTE_ARRAY && type.meaning() != Meaning.FLOAT_16);
        if (bytes) {
            return new ByteValues(
                    type, parts.stream().map(part -> storedBytes(part, leaf)).toList(), count);
        }
        int at = 0;
        for (Column part : parts) {
            copyBits(part.flat(), type, bits, at);
            at += part.size();
        }
        checkRange(bits, count, leaf, element);
        return new NumberValues(type, bits, count);
    }

    private static void copyBits(Column column, LeafType type, long[] bits, int at) {
        int size = column.size();
        if (column instanceof LongColumn longs) {
            System.arraycopy(longs.array(), longs.offset(), bits, at, size);
        } else if (column instanceof IntColumn ints) {
            for (int row = 0; row < size; row++) {
                bits[at + row] = ints.get(row);
            }
        } else if (column instanceof DoubleColumn doubles) {
            for (int row = 0; row < size; row++) {
                bits[at + row] = Double.doubleToRawLongBits(doubles.get(row));
            }
        } else if (column instanceof FloatColumn floats) {
            boolean half = type.meaning() == Meaning.FLOAT_16;
            for (int row = 0; row < size; row++) {
                bits[at + row] =
                        half ? (short) Float16.toBits(floats.get(row)) : Float.floatToRawIntBits(floats.get(row));
            }
        } else if (column instanceof BooleanColumn booleans) {
            for (int row = 0; row < size; row++) {
                bits[at + row] = booleans.get(row) ? 1 : 0;
            }
        } else {
            for (int row = 0; row < size; row++) {
                bits[at + row] = unsigned64(new BigInteger(((BytesColumn) column).get(row)));
            }
        }
    }

    private static long unsigned64(BigInteger value) {
        if (value.signum() < 0 || value.bitLength() > Long.SIZE) {
            throw new FormatException(value + " does not fit an unsigned integer of 64 bits");
        }
        return value.longValue();
    }

    private static void checkRange(long[] bits, int count, Leaf leaf, SchemaElement element) {
        IntType integer = element.isSetLogicalType() && element.getLogicalType().isSetINTEGER()
                ? element.getLogicalType().getINTEGER()
                : null;
        if (integer == null ? leaf.type().meaning() != Meaning.WIDENED : integer.getBitWidth() == Long.SIZE) {
            return;
        }
        int width = integer == null ? Integer.SIZE : integer.getBitWidth();
        boolean signed = integer == null || integer.isIsSigned();
        long least = signed ? -1L << (width - 1) : 0;
        for (int i = 0; i < count; i++) {
            if (((bits[i] - least) >>> width) != 0) {
                throw new FormatException(bits[i] + " does not fit " + (signed ? "a signed" : "an unsigned")
                        + " integer of " + width + " bits");
            }
        }
    }

    private static Column storedBytes(Column values, Leaf leaf) {
        int width = leaf.type().width();
        if (width == 0) {
            return values instanceof ConstantColumn constant
                    ? new DictionaryColumn(IntColumn.of(new int[values.size()]), constant.single())
                    : values;
        }
        BytesColumn flat = (BytesColumn) values.flat();
        boolean decimal = leaf.type().meaning() == Meaning.DECIMAL;
        for (int row = 0; row < flat.size(); row++) {
            if (decimal ? flat.length(row) > width : flat.length(row) != width) {
                throw new FormatException(
                        "a value of " + flat.length(row) + " bytes does not fit a column of " + width);
            }
        }
        return decimal ? signExtended(flat, width) : flat;
    }

    private static Column signExtended(BytesColumn decimals, int width) {
        byte[] data = new byte[Math.multiplyExact(decimals.size(), width)];
        int[] offsets = new int[decimals.size() + 1];
        for (int row = 0; row < decimals.size(); row++) {
            offsets[row + 1] = offsets[row] + width;
            int start = offsets[row + 1] - decimals.length(row);
            Arrays.fill(data, offsets[row], start, (byte) (decimals.data()[decimals.start(row)] >> 7));
            System.arraycopy(decimals.data(), decimals.start(row), data, start, decimals.length(row));
        }
        return new BytesColumn(data, offsets, decimals.size(), Validity.ALL);
    }
}
