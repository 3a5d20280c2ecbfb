package io.reactivedata.internal.exchange;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.expr.SortKey;
import io.reactivedata.internal.key.KeyBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Sends each row to the range of sort keys that it falls in. A key that is frequent gets a range of its own. */
public final class RangeRouter implements Router {
    private final List<SortKey> keys;

    /** The least key of each range but the first. */
    private final byte[][] bounds;

    /** The first word of each bound, ordered as signed numbers. */
    private final long[] prefixes;

    private final BitSet singleKeyed = new BitSet();

    /** Cuts about so many ranges, each with an equal share of a sample of {@link KeyBytes keys}. */
    public RangeRouter(List<SortKey> keys, List<byte[]> sample, int ranges) {
        this.keys = keys;
        List<byte[]> sorted = sample.stream().sorted(Arrays::compareUnsigned).toList();
        List<byte[]> cuts = new ArrayList<>();
        byte[] last = {};
        for (int range = 1; range < ranges; range++) {
            byte[] key = sorted.get((int) ((long) range * sorted.size() / ranges));
            if (!Arrays.equals(key, last)) {
                cuts.add(key);
            } else if (Arrays.equals(key, cuts.get(cuts.size() - 1))) {
                // No key lies between a key and the same with a zero after it.
                singleKeyed.set(cuts.size());
                cuts.add(Arrays.copyOf(key, key.length + 1));
            }
            last = key;
        }
        bounds = cuts.toArray(byte[][]::new);
        prefixes = cuts.stream()
                .mapToLong(
                        cut -> ByteBuffer.wrap(Arrays.copyOf(cut, Long.BYTES)).getLong() ^ Long.MIN_VALUE)
                .toArray();
    }

    @Override
    public int partitions() {
        return bounds.length + 1;
    }

    @Override
    public boolean hasOneKey(int partition) {
        return singleKeyed.get(partition);
    }

    @Override
    public int[] route(Block block) {
        BytesColumn rowKeys = KeyBytes.of(block, keys);
        int[] targets = new int[block.rowCount()];
        for (int row = 0; row < targets.length; row++) {
            targets[row] = rangeOf(rowKeys, row);
        }
        return targets;
    }

    private int rangeOf(BytesColumn rowKeys, int row) {
        long prefix = KeyBytes.word(rowKeys, row, 0) ^ Long.MIN_VALUE;
        int low = 0;
        int high = bounds.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            boolean below = prefix == prefixes[middle]
                    ? KeyBytes.compare(rowKeys, row, bounds[middle]) < 0
                    : prefix < prefixes[middle];
            high = below ? middle : high;
            low = below ? low : middle + 1;
        }
        return low;
    }
}
