package io.reactivedata.internal.positional;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.LongColumn;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.exchange.Router;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.spill.Parcel;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;

/**
 * Orders rows by {@link Tags tags} that are spread evenly, so that their bits cut the ranges and no sample is needed.
 * The rows are dealt by the highest bits, and one task sorts each range. One that is too large is dealt by the next bits.
 * The result does not depend on how often that happens.
 *
 * <p>The bits of a tag above {@code blockBits} number its block. Rows that agree in those leave as one block, unless
 * sorting it would take more than {@code maxBlockBytes}. Rows with equal tags always do.
 */
record TagOrder(String name, Exchange exchange, int blockBits, long maxBlockBytes) {
    private static final int LEAST_BITS = 3;
    private static final int MOST_BITS = 6;

    /** Sorting a row takes its key, and two copies each of its position and of a word of that key. */
    private static final int BYTES_PER_ROW = 48;

    /** Orders rows whose tags are below {@code 2^bits}, and takes the tags off. */
    Flux<Block> order(Flux<Block> tagged, int bits) {
        return deal(exchange.parcels(tagged), bits, MOST_BITS, Long.MAX_VALUE);
    }

    private Flux<Block> deal(Flux<Parcel> parcels, int bits, int dealtBits, long rows) {
        // A deal stops at the number of the block, so that it cuts no block that fits.
        int left = Math.max(bits - dealtBits, bits > blockBits ? blockBits : 0);
        return exchange.withStash(
                name,
                stash -> exchange.scatter(name, parcels, new ByBits(left, bits - left), stash)
                        .flatMapMany(ranges -> exchange.inParallel(
                                name,
                                Flux.fromIterable(exchange.packed(ranges, TagOrder::bytes))
                                        .map(pack -> taskFor(Partition.concat(pack), left, rows)))));
    }

    private Task<Block> taskFor(Partition range, int bits, long rowsBefore) {
        if (bits > blockBits && bytes(range) > exchange.taskBytes()) {
            return exchange.nested(deal(range.flux(), bits, bitsToCut(range, exchange.taskBytes()), Long.MAX_VALUE));
        }
        // If a deal has parted no rows, they most likely have one tag, and another will not help.
        if (bits > 0 && bytes(range) > maxBlockBytes && range.rows() < rowsBefore) {
            return exchange.nested(deal(range.flux(), bits, bitsToCut(range, maxBlockBytes), range.rows()));
        }
        return exchange.streaming(bytes(range), () -> Flux.fromIterable(sort(range.take())));
    }

    /** Aims at ranges of at most half the limit. More ranges would only make smaller parcels. */
    private static int bitsToCut(Partition range, long limit) {
        int needed = Long.SIZE - Long.numberOfLeadingZeros(2 * bytes(range) / limit);
        return Math.max(LEAST_BITS, Math.min(MOST_BITS, needed));
    }

    private List<Block> sort(Block tagged) {
        LongColumn tags = Tags.of(tagged);
        int[] order = Tags.order(tags);
        Block sorted = Tags.remove(tagged).take(order, order.length).withMetadata(BlockMetadata.NONE);
        List<Block> blocks = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= order.length; next++) {
            if (next == order.length || (tags.get(order[next]) ^ tags.get(order[first])) >>> blockBits != 0) {
                blocks.add(sorted.slice(first, next - first));
                first = next;
            }
        }
        return blocks;
    }

    private static long bytes(Partition range) {
        return range.bytes() + BYTES_PER_ROW * range.rows();
    }

    private record ByBits(int shift, int bits) implements Router {
        @Override
        public int partitions() {
            return 1 << bits;
        }

        @Override
        public int[] route(Block block) {
            LongColumn tags = Tags.of(block);
            int[] targets = new int[tags.size()];
            for (int row = 0; row < targets.length; row++) {
                targets[row] = (int) (tags.get(row) >>> shift) & (partitions() - 1);
            }
            return targets;
        }
    }
}
