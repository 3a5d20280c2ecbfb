package io.reactivedata.internal.spill;

import io.reactivedata.block.Block;
import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DictionaryColumn;
import io.reactivedata.block.DoubleColumn;
import io.reactivedata.block.FloatColumn;
import io.reactivedata.block.IntColumn;
import io.reactivedata.block.ListColumn;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.StructColumn;
import io.reactivedata.block.Validity;
import io.reactivedata.error.DataException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes a block's columns as their little-endian arrays. Constants and dictionaries stay encoded, and integers are
 * {@link NarrowIntegers narrowed}. The schema and the metadata are not written. Checkpoints hold the form, so later
 * releases must read it.
 */
public final class BlockEncoder {
    static final byte FLAT = 0;
    static final byte CONSTANT = 1;
    static final byte DICTIONARY = 2;

    // The flags with which a flat column starts.
    static final int HAS_NULLS = 1;
    static final int NARROWED = 2;

    private ByteBuffer out;

    private BlockEncoder(long expectedBytes) {
        out = allocate(expectedBytes + 1024);
    }

    public static ByteBuffer encode(Block block) {
        BlockEncoder encoder = new BlockEncoder(block.bytes());
        encoder.room(Integer.BYTES).putInt(block.rowCount());
        block.columns().forEach(encoder::column);
        encoder.flag(block.origins().isPresent());
        block.origins().ifPresent(origins -> {
            encoder.column(origins.files());
            encoder.column(origins.lines());
        });
        return encoder.out.flip();
    }

    private void column(Column column) {
        if (column instanceof ConstantColumn constant) {
            room(1).put(CONSTANT);
            flat(constant.single());
        } else if (column instanceof DictionaryColumn encoded
                && encoded.dictionary().size() < column.size()) {
            room(1 + Integer.BYTES).put(DICTIONARY).putInt(encoded.dictionary().size());
            flat(encoded.dictionary());
            flat(encoded.ids());
        } else {
            room(1).put(FLAT);
            flat(column.flat());
        }
    }

    private void flat(Column column) {
        int size = column.size();
        if (column instanceof IntColumn ints) {
            if (!start(column, NarrowIntegers.of(ints.array(), ints.offset(), size))) {
                span(size, Integer.BYTES).asIntBuffer().put(ints.array(), ints.offset(), size);
            }
        } else if (column instanceof LongColumn longs) {
            if (!start(column, NarrowIntegers.of(longs.array(), longs.offset(), size))) {
                span(size, Long.BYTES).asLongBuffer().put(longs.array(), longs.offset(), size);
            }
        } else if (column instanceof BytesColumn bytes) {
            int length = startWithOffsets(column, bytes::start);
            room(length).put(bytes.data(), bytes.start(0), length);
        } else if (column instanceof ListColumn lists) {
            int length = startWithOffsets(column, lists::start);
            column(lists.elements().slice(lists.start(0), length));
        } else {
            start(column, null);
            withoutIntegers(column, size);
        }
    }

    private void withoutIntegers(Column column, int size) {
        if (column instanceof BooleanColumn booleans) {
            for (int row = 0; row < size; row++) {
                flag(booleans.get(row));
            }
        } else if (column instanceof FloatColumn floats) {
            span(size, Float.BYTES).asFloatBuffer().put(floats.array(), floats.offset(), size);
        } else if (column instanceof DoubleColumn doubles) {
            span(size, Double.BYTES).asDoubleBuffer().put(doubles.array(), doubles.offset(), size);
        } else {
            ((StructColumn) column).fields().forEach(this::column);
        }
    }

    /** Writes a column's flags and nulls, and its integers if they have been narrowed. Returns whether they have. */
    private boolean start(Column column, @Nullable NarrowIntegers narrowed) {
        Validity validity = column.validity();
        room(1).put((byte) ((validity.mayHaveNulls() ? HAS_NULLS : 0) | (narrowed != null ? NARROWED : 0)));
        for (int word = 0; validity.mayHaveNulls() && word < Validity.wordsFor(column.size()); word++) {
            room(Long.BYTES).putLong(validity.word(word));
        }
        if (narrowed != null) {
            narrowed.writeTo(room(narrowed.bytes()));
        }
        return narrowed != null;
    }

    /** Adds the length of each row if those can be narrowed, and else where each ends. Returns the sum of the lengths. */
    private int startWithOffsets(Column column, IntUnaryOperator start) {
        int size = column.size();
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            lengths[row] = start.applyAsInt(row + 1) - start.applyAsInt(row);
        }
        if (!start(column, NarrowIntegers.of(lengths, 0, size))) {
            span(size, Integer.BYTES).asIntBuffer().put(toEnds(lengths));
        }
        return start.applyAsInt(size) - start.applyAsInt(0);
    }

    /** Adds up lengths in place. */
    static int[] toEnds(int[] lengths) {
        for (int row = 1; row < lengths.length; row++) {
            lengths[row] += lengths[row - 1];
        }
        return lengths;
    }

    private void flag(boolean set) {
        room(1).put((byte) (set ? 1 : 0));
    }

    private ByteBuffer span(int count, int width) {
        return next(room((long) count * width), count * width);
    }

    /** Returns a view of a buffer's next bytes, and moves past them. */
    static ByteBuffer next(ByteBuffer buffer, int length) {
        ByteBuffer view = buffer.slice(buffer.position(), length).order(ByteOrder.LITTLE_ENDIAN);
        buffer.position(buffer.position() + length);
        return view;
    }

    private ByteBuffer room(long bytes) {
        if (out.remaining() < bytes) {
            out = allocate(out.capacity() * 3L / 2 + bytes).put(out.flip());
        }
        return out;
    }

    private static ByteBuffer allocate(long bytes) {
        if (bytes > Integer.MAX_VALUE - 8) {
            throw new DataException("Cannot spill a block of about " + bytes + " bytes: use smaller blocks");
        }
        return ByteBuffer.allocate((int) bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
