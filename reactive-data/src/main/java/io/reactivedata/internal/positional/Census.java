package io.reactivedata.internal.positional;

import io.reactivedata.block.Block;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.SortKey;
import io.reactivedata.internal.key.KeyBytes;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.ColumnKernels;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Numbers strata in the order in which they first appear, and counts their rows. One thread at a time adds to it. */
final class Census {
    /** The strata of one block, which any thread can find. */
    static final class Tally {
        private final Block block;
        private final BytesColumn keys;
        private final int[] rows;

        /** Each row's stratum, numbered within the block. */
        private final int[] ids;

        Tally(Block block, Schema columns) {
            Block values = ColumnKernels.project(block, columns);
            KeyTable table = new KeyTable(values);
            this.block = block;
            this.keys = KeyBytes.of(
                    table.firstOfEach(values),
                    columns.names().stream().map(SortKey::asc).toList());
            this.ids = table.ids();
            this.rows = new int[table.size()];
            for (int id : ids) {
                rows[id]++;
            }
        }

        long bytes() {
            return block.bytes() + keys.bytes() + (long) Integer.BYTES * (ids.length + rows.length);
        }
    }

    private final Map<ByteBuffer, Integer> numbers = new HashMap<>();
    private long[] sizes = new long[1];

    /** Counts the next block. Returns the work of tagging each row with its stratum, and then with its rank in that. */
    Supplier<Block> add(Tally tally) {
        int[] strata = new int[tally.rows.length];
        long[] nextRanks = new long[strata.length];
        for (int id = 0; id < strata.length; id++) {
            strata[id] = numberOf(tally.keys.get(id));
            nextRanks[id] = sizes[strata[id]];
            sizes[strata[id]] += tally.rows[id];
        }
        return () -> {
            long[] stratumTags = new long[tally.ids.length];
            long[] rankTags = new long[tally.ids.length];
            for (int row = 0; row < rankTags.length; row++) {
                stratumTags[row] = strata[tally.ids[row]];
                rankTags[row] = nextRanks[tally.ids[row]]++;
            }
            return Tags.add(Tags.add(tally.block, stratumTags), rankTags);
        };
    }

    private int numberOf(byte[] key) {
        Integer known = numbers.putIfAbsent(ByteBuffer.wrap(key), numbers.size());
        if (known != null) {
            return known;
        }
        if (numbers.size() > sizes.length) {
            sizes = Arrays.copyOf(sizes, 2 * sizes.length);
        }
        return numbers.size() - 1;
    }

    /** Returns the number of rows in each stratum. */
    long[] sizes() {
        return Arrays.copyOf(sizes, numbers.size());
    }
}
