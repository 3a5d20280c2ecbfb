package io.reactivedata.parquet.internal.read;

import io.reactivedata.parquet.internal.format.FormatException;

/** Decodes {@code DELTA_BINARY_PACKED}: blocks of differences, each cut into miniblocks with a bit width of their own. */
final class DeltaDecoder {
    private final ByteCursor input;
    private final int miniblocks;
    private final int miniblockSize;
    private final int total;
    private int done;
    private long last;

    private long minDelta;
    private int widthsAt;
    private int nextMiniblock;
    private int leftInMiniblock;
    private int width;
    private long bitPosition;

    DeltaDecoder(ByteCursor input) {
        this.input = input;
        int blockSize = input.readCount();
        miniblocks = input.readCount();
        if (miniblocks == 0 || blockSize == 0 || blockSize % (8L * miniblocks) != 0) {
            throw FormatException.damaged("a page has blocks of " + blockSize + " deltas in " + miniblocks + " parts");
        }
        miniblockSize = blockSize / miniblocks;
        nextMiniblock = miniblocks;
        total = input.readCount();
        last = input.readZigZag();
    }

    /** Reads all the values of a run, and leaves the cursor after it. */
    static int[] readAll(ByteCursor input, int count) {
        DeltaDecoder decoder = new DeltaDecoder(input);
        if (decoder.total != count) {
            throw FormatException.damaged("a page of " + count + " values has " + decoder.total + " lengths");
        }
        return decoder.readInts(count);
    }

    int[] readInts(int count) {
        long[] wide = readLongs(count);
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            values[i] = (int) wide[i];
        }
        return values;
    }

    long[] readLongs(int count) {
        if (count > total - done) {
            throw FormatException.damaged("a page ends before its values do");
        }
        long[] values = new long[count];
        int filled = 0;
        if (done == 0 && count > 0) {
            values[filled++] = last;
        }
        while (filled < count) {
            if (leftInMiniblock == 0) {
                startMiniblock();
            }
            int step = Math.min(leftInMiniblock, count - filled);
            accumulate(values, filled, filled + step);
            leftInMiniblock -= step;
            filled += step;
        }
        done += count;
        return values;
    }

    private void startMiniblock() {
        if (nextMiniblock == miniblocks) {
            minDelta = input.readZigZag();
            widthsAt = input.advance(miniblocks);
            nextMiniblock = 0;
        }
        width = input.bytes[widthsAt + nextMiniblock++] & 0xff;
        if (width > Long.SIZE) {
            throw FormatException.damaged("a page has deltas of " + width + " bits");
        }
        // Some writers leave out the padding of the last miniblock.
        long size = Math.min((long) miniblockSize / Byte.SIZE * width, Math.max(1, input.remaining()));
        bitPosition = (long) input.advance(size) * Byte.SIZE;
        leftInMiniblock = width == 0 ? miniblockSize : (int) (size * Byte.SIZE / width);
    }

    private void accumulate(long[] values, int from, int to) {
        byte[] bytes = input.bytes;
        long mask = width == Long.SIZE ? -1L : (1L << width) - 1;
        boolean spansWords = width > 57;
        long bit = bitPosition;
        long value = last;
        for (int i = from; i < to; i++, bit += width) {
            long word = HybridDecoder.wordAt(bytes, bit);
            if (spansWords) {
                word |= HybridDecoder.wordAt(bytes, bit + Integer.SIZE) << Integer.SIZE;
            }
            value += minDelta + (word & mask);
            values[i] = value;
        }
        bitPosition = bit;
        last = value;
    }
}
