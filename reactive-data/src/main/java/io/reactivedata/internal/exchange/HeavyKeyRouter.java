package io.reactivedata.internal.exchange;

import io.reactivedata.block.Block;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.spill.Footprint;
import io.reactivedata.internal.spill.Parcel;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Parts a partition that is too large: the key that seems to weigh most gets the last partition to itself, and the others
 * go by hash. So each such exchange sets one key apart, however poor the guess.
 */
public final class HeavyKeyRouter implements Router {
    private final UnaryOperator<Block> keys;
    private final Router byHash;
    private final Block heavyKey;
    private final int sharedPartition;

    /** Guesses the key from the largest parcel of some rows. */
    public HeavyKeyRouter(Partition rows, UnaryOperator<Block> keys, int depth) {
        Block sample = Collections.max(rows.parcels(), Comparator.comparingLong(Parcel::bytes))
                .read();
        Block sampleKeys = keys.apply(sample);
        this.keys = keys;
        this.byHash = new HashRouter(UnaryOperator.identity(), depth);
        this.heavyKey = sampleKeys.take(new int[] {heaviestRow(sample, new KeyTable(sampleKeys))}, 1);
        this.sharedPartition = byHash.route(heavyKey)[0];
    }

    /** Returns a row of the key whose rows are the largest together. */
    private static int heaviestRow(Block rows, KeyTable table) {
        IntToLongFunction sizes = Footprint.ofRows(rows);
        int[] ids = table.ids();
        long[] weights = new long[table.size()];
        int heaviest = 0;
        for (int row = 0; row < ids.length; row++) {
            weights[ids[row]] += sizes.applyAsLong(row);
            heaviest = weights[ids[row]] > weights[ids[heaviest]] ? row : heaviest;
        }
        return heaviest;
    }

    @Override
    public int partitions() {
        return byHash.partitions() + 1;
    }

    @Override
    public boolean hasOneKey(int partition) {
        return partition == byHash.partitions();
    }

    @Override
    public int[] route(Block block) {
        Block rowKeys = keys.apply(block);
        int[] targets = byHash.route(rowKeys);
        int[] suspects = IntStream.range(0, targets.length)
                .filter(row -> targets[row] == sharedPartition)
                .toArray();
        int[] ids = new KeyTable(Block.concat(List.of(heavyKey, rowKeys.take(suspects, suspects.length)))).ids();
        for (int i = 0; i < suspects.length; i++) {
            if (ids[i + 1] == ids[0]) {
                targets[suspects[i]] = byHash.partitions();
            }
        }
        return targets;
    }
}
