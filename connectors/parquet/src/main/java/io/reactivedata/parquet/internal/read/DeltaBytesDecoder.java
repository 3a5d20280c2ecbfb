package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.Validity;
import io.reactivedata.parquet.internal.format.FormatException;
import io.reactivedata.parquet.internal.format.LeafType;
import io.reactivedata.parquet.internal.format.Limit;
import io.reactivedata.parquet.internal.format.ReadOptions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes {@code DELTA_LENGTH_BYTE_ARRAY}, which is lengths and then bytes, and {@code DELTA_BYTE_ARRAY}, which puts
 * before those how much each value shares with the one before it.
 */
final class DeltaBytesDecoder implements ValueDecoder {
    private final ByteCursor input;
    private final int width;
    private final ReadOptions options;
    private final int @Nullable [] shared;
    private final int[] own;
    private byte[] previous = {};
    private int next;

    DeltaBytesDecoder(ByteCursor input, boolean sharesPrefixes, int count, LeafType type, ReadOptions options) {
        options.check(Limit.DECOMPRESSED_BYTES, (long) count * Long.BYTES, "the size of a page's lengths");
        this.input = input;
        this.width = type.width();
        this.options = options;
        shared = sharesPrefixes ? DeltaDecoder.readAll(input, count) : null;
        own = DeltaDecoder.readAll(input, count);
    }

    /** Returns the bytes that the values have in addition to those that the page stores. */
    long sharedBytes() {
        return shared == null ? 0 : Arrays.stream(shared).asLongStream().sum();
    }

    @Override
    public Column read(int count) {
        int[] offsets = offsets(count);
        byte[] data = new byte[offsets[count]];
        if (shared == null) {
            System.arraycopy(input.bytes, input.advance(data.length), data, 0, data.length);
        } else {
            for (int i = 0; i < count; i++) {
                int prefix = shared[next + i];
                int suffix = own[next + i];
                System.arraycopy(i == 0 ? previous : data, i == 0 ? 0 : offsets[i - 1], data, offsets[i], prefix);
                System.arraycopy(input.bytes, input.advance(suffix), data, offsets[i] + prefix, suffix);
            }
            previous = Arrays.copyOfRange(data, offsets[count - 1], offsets[count]);
        }
        next += count;
        return new BytesColumn(data, offsets, count, Validity.ALL);
    }

    private int[] offsets(int count) {
        int[] offsets = new int[count + 1];
        long total = 0;
        long unread = input.remaining();
        long length = previous.length;
        for (int i = 0; i < count; i++) {
            int prefix = shared == null ? 0 : shared[next + i];
            int suffix = own[next + i];
            unread -= suffix;
            if (prefix < 0 || prefix > length || suffix < 0 || unread < 0 || (width > 0 && prefix + suffix != width)) {
                throw FormatException.damaged("the length of a value does not fit its page");
            }
            length = (long) prefix + suffix;
            total += length;
            offsets[i + 1] = (int) total;
        }
        options.check(Limit.DECOMPRESSED_BYTES, total, "the size of a block's values");
        return offsets;
    }
}
