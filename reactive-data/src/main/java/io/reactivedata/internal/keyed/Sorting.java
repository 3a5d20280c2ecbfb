package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.BytesColumn;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Gathering;
import io.reactivedata.internal.exchange.Lookahead;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.exchange.RangeRouter;
import io.reactivedata.internal.exchange.Router;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.key.KeyBytes;
import io.reactivedata.internal.key.KeySort;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.plan.KeyedOps;
import io.reactivedata.internal.spill.Stash;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Sorts by a range exchange: a sample of the rows that fit in memory cuts the ranges, all rows are dealt into those, and one
 * task sorts each. A range that is too large for that is cut again, unless it has a single key and is therefore in order.
 * The exchange keeps the order of arrival, so the sort is stable. Ranges are sorted only as their rows are requested.
 */
public final class Sorting implements Operator {
    private static final int MIN_RANGES = 4;
    private static final int MAX_RANGES = 256;
    private static final int SAMPLES_PER_RANGE = 32;
    private static final int MIN_PARCEL_BYTES = 16 << 10;

    /** Besides its key, sorting a row takes two copies each of its position and of a word of that key. */
    private static final int BYTES_PER_ROW = 24;

    private final String name;
    private final KeyedOps.Sort op;
    private final Exchange exchange;

    public Sorting(KeyedOps.Sort op, Exchange exchange) {
        this.name = op.toString();
        this.op = op;
        this.exchange = exchange;
    }

    /** Returns the keys of a share of a block's rows, and of at least one. */
    public List<byte[]> sample(Block block, double share) {
        int count = (int) Math.ceil(share * block.rowCount());
        // The sample decides only the sizes of the ranges, never the result.
        int[] picked =
                ThreadLocalRandom.current().ints(count, 0, block.rowCount()).toArray();
        BytesColumn keys = KeyBytes.of(block.take(picked, count), op.keys());
        return IntStream.range(0, count).mapToObj(keys::get).toList();
    }

    /** Returns the side that deals rows into about so many ranges, given {@link #sample samples} from all over them. */
    public Router mapSide(List<byte[]> sample, int ranges) {
        return new RangeRouter(op.keys(), sample, ranges);
    }

    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        boolean fewWanted = op.limit() > 0 && op.limit() <= TopRows.MAX_ROWS;
        return exchange.inSlices(
                fewWanted
                        ? exchange.withStash(
                                name,
                                stash -> top(blocks, stash)
                                        .flatMapMany(rows -> sort(Lookahead.whole(rows), stash::stop)))
                        : exchange.withLookahead(name, blocks, input -> sort(input, () -> {})));
    }

    private Mono<Partition> top(Flux<Block> blocks, Stash stash) {
        TopRows top = new TopRows(op.keys(), (int) op.limit(), exchange.taskBytes());
        Flux<Task<Integer>> offers = exchange.parcels(blocks)
                .index((place, rows) -> exchange.stashing(rows.bytes(), () -> top.offer(rows.take(), place, stash)));
        return exchange.inParallel(name, offers).then(Mono.fromSupplier(top::rows));
    }

    /** Sorts rows, and says when they have left the stash that they came in. */
    private Flux<Block> sort(Lookahead input, Runnable onDealt) {
        Partition seen = input.first();
        if (input.isWhole() && bytes(seen) <= exchange.chunkBytes()) {
            return seen.rows() == 0 ? Flux.empty() : exchange.inParallel(name, Flux.just(sorting(seen)));
        }
        int ranges = rangesFor(input.isWhole() ? bytes(seen) : Long.MAX_VALUE);
        long affordable = Math.max(ranges, exchange.taskBytes() / (bytes(seen) / seen.rows()));
        int samples = (int) Math.min(affordable, (long) ranges * SAMPLES_PER_RANGE);
        return exchange.withStash(
                name,
                stash -> sample(seen, samples)
                        .map(sample -> mapSide(sample, ranges))
                        .flatMapMany(router -> exchange.scatter(name, input.all(), router, stash)
                                .doOnNext(dealt -> onDealt.run())
                                .flatMapMany(dealt -> inOrder(dealt, router))));
    }

    private int rangesFor(long bytes) {
        long wanted = Math.min(bytes / exchange.chunkBytes(), exchange.chunkBytes() / MIN_PARCEL_BYTES);
        return (int) Math.max(MIN_RANGES, Math.min(MAX_RANGES, wanted));
    }

    private Flux<Block> inOrder(List<Partition> ranges, Router router) {
        // A range that is cut again has work for many threads, and need not spill again unless others take its room.
        long usual = 1 + ranges.stream().mapToLong(Sorting::bytes).sum() / ranges.size();
        int atOnce = (int) Math.max(1, Math.min(exchange.threads(), exchange.memoryBudget() / 2 / usual));
        return exchange.inParallel(
                name,
                Flux.range(0, ranges.size())
                        .filter(range -> ranges.get(range).rows() > 0)
                        .map(range -> taskFor(ranges.get(range), router.hasOneKey(range))),
                atOnce);
    }

    private Task<Block> taskFor(Partition range, boolean hasOneKey) {
        if (hasOneKey) {
            return exchange.nested(exchange.inParallel(
                    name,
                    range.flux()
                            .map(parcel -> exchange.task(
                                    parcel.bytes(), () -> parcel.take().withMetadata(BlockMetadata.NONE)))));
        }
        return bytes(range) <= exchange.taskBytes() || range.rows() == 1
                ? sorting(range)
                : exchange.nested(sort(Lookahead.whole(range), () -> {}));
    }

    private Task<Block> sorting(Partition range) {
        return exchange.task(bytes(range), () -> {
            Gathering rows = new Gathering(range.takeEach());
            int[] order = KeySort.order(KeyBytes.of(rows.keys(op.keys()), op.keys()));
            return rows.take(List.of(order)).get(0).withMetadata(BlockMetadata.NONE);
        });
    }

    private static long bytes(Partition rows) {
        return rows.bytes() + BYTES_PER_ROW * rows.rows();
    }

    /** Returns the keys of at least one row and at most about {@code size}, from all over the input. */
    private Mono<List<byte[]>> sample(Partition rows, int size) {
        int stride = 1 + rows.parcels().size() / size;
        Partition some =
                Partition.of(IntStream.iterate(0, i -> i < rows.parcels().size(), i -> i + stride)
                        .mapToObj(rows.parcels()::get)
                        .toList());
        double share = Math.min(1, (double) size / some.rows());
        return exchange.perChunk(
                        name,
                        some.flux(),
                        chunk -> chunk.parcels().stream()
                                .flatMap(parcel -> sample(parcel.read(), share).stream())
                                .toList())
                .concatMapIterable(keys -> keys)
                .collectList();
    }
}
