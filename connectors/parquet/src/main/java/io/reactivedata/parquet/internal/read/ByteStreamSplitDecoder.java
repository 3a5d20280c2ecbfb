package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.Column;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.LeafType;

/** Decodes values whose first bytes are stored together, then their second bytes, and so on. */
final class ByteStreamSplitDecoder implements ValueDecoder {
    private final byte[] bytes;
    private final LeafType type;
    private final int total;
    private int position;

    ByteStreamSplitDecoder(ByteCursor input, int count, LeafType type) {
        if (input.remaining() != (long) count * type.width()) {
            throw FormatException.damaged("a page has " + input.remaining() + " bytes for " + count + " values");
        }
        this.bytes = input.bytes;
        this.type = type;
        this.total = count;
        this.position = input.position();
    }

    @Override
    public Column read(int count) {
        int width = type.width();
        byte[] joined = new byte[count * width];
        for (int stream = 0; stream < width; stream++) {
            int start = position + stream * total;
            for (int i = 0; i < count; i++) {
                joined[i * width + stream] = bytes[start + i];
            }
        }
        position += count;
        return PlainDecoder.fixedWidth(type, joined, 0, count);
    }
}
