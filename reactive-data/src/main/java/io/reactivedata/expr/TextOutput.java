package io.reactivedata.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.error.ValueException;
import java.util.Arrays;

/** Builds a column of strings, each from any number of pieces. */
final class TextOutput {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    /** Appends the pieces of one row's string. */
    interface RowWriter {
        void write(int row, TextOutput out);
    }

    private byte[] data = new byte[256];
    private int size;

    private TextOutput() {}

    /** Writes each row that is not null. */
    static Column build(Batch batch, RowWriter writer) {
        TextOutput out = new TextOutput();
        int[] offsets = new int[batch.size() + 1];
        for (int row = 0; row < batch.size(); row++) {
            if (batch.isValid(row)) {
                writer.write(row, out);
            }
            offsets[row + 1] = out.size;
        }
        return new BytesColumn(out.data, offsets, batch.size(), batch.validity());
    }

    void append(byte ascii) {
        reserve(1);
        data[size++] = ascii;
    }

    void append(Texts source, int from, int to) {
        append(source.data(), from, to - from);
    }

    void append(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        append(utf8, 0, utf8.length);
    }

    private void append(byte[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, data, size, length);
        size += length;
    }

    private void reserve(int more) {
        if (more > data.length - size) {
            if (more > MAX_BYTES - size) {
                throw new ValueException("the strings of one block would take more than 2 GiB: use smaller blocks");
            }
            data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(2L * data.length, size + more)));
        }
    }
}
