package io.reactivedata.internal.key;

import io.reactivedata.block.Block;
import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.error.DataException;
import io.reactivedata.expr.SortKey;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Writes the key of each row as bytes that compare, unsigned, as the keys do. No key's bytes begin another's. NaN is
 * above all other numbers, the two zeros are equal, and a null inside a list or struct is above all values.
 */
public final class KeyBytes {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final int MAX_BYTES = Integer.MAX_VALUE - 16;
    private static final int LOW = 0;
    static final int PRESENT = 1;
    private static final int HIGH = 2;

    private byte[] data;
    private int size;

    private KeyBytes(int rows) {
        data = new byte[(int) Math.min(MAX_BYTES, 16L * rows + Long.BYTES)];
    }

    /** Encodes the sort keys of each row. */
    public static BytesColumn of(Block block, List<SortKey> keys) {
        BytesColumn fixed = FixedKeys.of(block, keys);
        return fixed != null ? fixed : rowByRow(block, keys);
    }

    static BytesColumn rowByRow(Block block, List<SortKey> keys) {
        KeyBytes out = new KeyBytes(block.rowCount());
        IntConsumer[] writers = keys.stream()
                .map(key -> out.writer(
                        block.column(key.column()),
                        block.schema().field(key.column()).type(),
                        key.descending(),
                        key.nullsLead()))
                .toArray(IntConsumer[]::new);
        return out.write(writers, block.rowCount(), Validity.ALL);
    }

    /** Compares the key of a row with another key. */
    public static int compare(BytesColumn keys, int row, byte[] other) {
        return Arrays.compareUnsigned(keys.data(), keys.start(row), keys.end(row), other, 0, other.length);
    }

    /** Returns eight bytes of a key, or what is left of it followed by zeros, as a number that is ordered unsigned. */
    public static long word(BytesColumn keys, int row, int depth) {
        int left = keys.length(row) - depth;
        // The data has room for a word after its last key.
        long word = (long) LONGS.get(keys.data(), keys.start(row) + depth);
        return left >= Long.BYTES ? word : word & ~(-1L >>> (Byte.SIZE * left));
    }

    /** Encodes one column, and keeps its nulls. */
    static BytesColumn of(Column column, DataType type) {
        KeyBytes out = new KeyBytes(column.size());
        return out.write(new IntConsumer[] {out.writer(column, type, false, false)}, column.size(), column.validity());
    }

    private BytesColumn write(IntConsumer[] writers, int rows, Validity validity) {
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            for (IntConsumer writer : writers) {
                writer.accept(row);
            }
            offsets[row + 1] = size;
        }
        makeRoom(Long.BYTES);
        return new BytesColumn(data, offsets, rows, validity);
    }

    private IntConsumer writer(Column column, DataType type, boolean descending, boolean nullsFirst) {
        Column flat = column.flat();
        IntConsumer values = valueWriter(flat, type);
        return row -> {
            if (flat.isNull(row)) {
                putByte(nullsFirst ? LOW : HIGH);
                return;
            }
            putByte(PRESENT);
            int start = size;
            values.accept(row);
            for (int at = start; descending && at < size; at++) {
                data[at] = (byte) ~data[at];
            }
        };
    }

    private IntConsumer valueWriter(Column flat, DataType type) {
        if (flat instanceof LongColumn longs) {
            return row -> putLong(longs.get(row));
        } else if (flat instanceof IntColumn ints) {
            return row -> putInt(ints.get(row));
        } else if (flat instanceof DoubleColumn doubles) {
            return row -> putLong(KeyCodes.of(doubles.get(row)));
        } else if (flat instanceof FloatColumn floats) {
            return row -> putLong(KeyCodes.of(floats.get(row)));
        } else if (flat instanceof BooleanColumn flags) {
            return row -> putByte(flags.get(row) ? 1 : 0);
        } else if (flat instanceof BytesColumn bytes) {
            return type.kind() == DataKind.DECIMAL ? row -> putDecimal(bytes, row) : row -> putEscaped(bytes, row);
        }
        return flat instanceof ListColumn lists ? listWriter(lists, type) : structWriter((StructColumn) flat, type);
    }

    private IntConsumer listWriter(ListColumn lists, DataType type) {
        int first = lists.start(0);
        Column spanned = lists.elements().slice(first, lists.start(lists.size()) - first);
        IntConsumer elements = writer(spanned, type.elementType(), false, false);
        return row -> {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                elements.accept(element - first);
            }
            putByte(LOW);
        };
    }

    private IntConsumer structWriter(StructColumn structs, DataType type) {
        IntConsumer[] fields = new IntConsumer[structs.fields().size()];
        Arrays.setAll(fields, i -> writer(structs.fields().get(i), type.fields().type(i), false, false));
        return row -> {
            for (IntConsumer field : fields) {
                field.accept(row);
            }
        };
    }

    /** A wide decimal has no needless bytes, so the longer of two is the further from zero. */
    private void putDecimal(BytesColumn decimals, int row) {
        int length = decimals.length(row);
        putInt(decimals.data()[decimals.start(row)] < 0 ? -length : length);
        makeRoom(length);
        System.arraycopy(decimals.data(), decimals.start(row), data, size, length);
        size += length;
    }

    /** Ends the bytes with two zeros, and follows each zero among them with a one. */
    private void putEscaped(BytesColumn bytes, int row) {
        makeRoom(2L * bytes.length(row) + 2);
        byte[] source = bytes.data();
        int next = size;
        for (int at = bytes.start(row), end = bytes.end(row); at < end; at++) {
            data[next++] = source[at];
            if (source[at] == 0) {
                data[next++] = 1;
            }
        }
        size = next + 2;
    }

    private void putByte(int value) {
        makeRoom(1);
        data[size++] = (byte) value;
    }

    private void putInt(int value) {
        makeRoom(Integer.BYTES);
        INTS.set(data, size, value ^ Integer.MIN_VALUE);
        size += Integer.BYTES;
    }

    private void putLong(long value) {
        makeRoom(Long.BYTES);
        LONGS.set(data, size, value ^ Long.MIN_VALUE);
        size += Long.BYTES;
    }

    private void makeRoom(long bytes) {
        if (bytes > data.length - size) {
            if (size + bytes > MAX_BYTES) {
                throw new DataException("Cannot hold more than 2 GiB of keys for one block: use shorter keys");
            }
            data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, 2L * size + bytes));
        }
    }
}
