package io.reactivedata.internal.keyed;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.MapSide;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.exchange.SpreadRouter;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.key.KeyIndex;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.JoinSide;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.internal.spill.Stash;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A hash join. The right side is read first, and if it fits in memory the left streams past it. Otherwise, if the left
 * fits, it is broadcast to the tasks of the right. If neither fits, both go through a hash exchange, and
 * the same choice is made for each pair of partitions: so a key that is frequent on one side is only ever streamed.
 *
 * <p>The left side is not subscribed until the right has ended, so an input that both share cannot hold up either.
 */
public final class Joining {
    /** One task gathers the rows of a table, so beyond this size an exchange is quicker. */
    private static final long MAX_TABLE_BYTES = 256 << 20;

    private final String name;
    private final JoinLayout layout;
    private final Exchange exchange;
    private final JoinTables tables;

    public Joining(ResolvedJoin join, Schema left, Schema right, Guard guard, Exchange exchange) {
        this.name = join.spec().toString();
        this.layout = new JoinLayout(join, left, right, guard);
        this.exchange = exchange;
        this.tables = new JoinTables(name, layout, exchange);
    }

    /** The rows of both sides whose keys may match. */
    private record Sides(Partition left, Partition right) {
        static Sides concat(List<Sides> all) {
            return new Sides(
                    Partition.concat(all.stream().map(Sides::left).toList()),
                    Partition.concat(all.stream().map(Sides::right).toList()));
        }

        Partition of(JoinSide side) {
            return side.pick(left, right);
        }

        long rows() {
            return left.rows() + right.rows();
        }

        long bytes() {
            return left.bytes() + right.bytes();
        }
    }

    /** Returns what deals one input among the partitions of a cluster. Only those with the same number can match. */
    public MapSide mapSide(JoinSide side, int partitions) {
        return new SpreadRouter(rows -> layout.keys(side, rows), partitions).after(rows -> layout.needed(side, rows));
    }

    public Flux<Block> apply(Flux<Block> left, Flux<Block> right) {
        return exchange.inSlices(exchange.withStash(
                name,
                stash -> exchange.keep(name, layout.needed(JoinSide.RIGHT, right), stash)
                        .flatMapMany(kept -> joinWith(layout.needed(JoinSide.LEFT, left), kept, stash))));
    }

    private Flux<Block> joinWith(Flux<Block> left, Partition right, Stash stash) {
        if (fits(right)) {
            return broadcast(
                    JoinSide.RIGHT, right, exchange.parcels(left).map(parcel -> Partition.of(List.of(parcel))));
        }
        return exchange.withLookahead(
                name,
                left,
                input -> input.isWhole() && fits(input.first(), input.first().bytes())
                        ? broadcast(JoinSide.LEFT, input.first(), Flux.fromIterable(packs(right)))
                        : partitioned(input.all(), right, 0, stash::stop));
    }

    /** Joins rows that have been dealt. */
    private Flux<Block> join(Sides sides, int depth, long rowsBefore) {
        JoinSide smaller = tables.bytes(sides.left) < tables.bytes(sides.right) ? JoinSide.LEFT : JoinSide.RIGHT;
        Partition table = sides.of(smaller);
        Partition others = sides.of(smaller.other());
        if (fits(table)) {
            return broadcast(smaller, table, Flux.fromIterable(packs(others)));
        }
        // If an exchange has parted no rows, another will not help.
        return sides.rows() < rowsBefore
                ? partitioned(sides.left.flux(), sides.right, depth, () -> {})
                : inPieces(smaller, table, packs(others));
    }

    private boolean fits(Partition table) {
        return fits(table, 0);
    }

    /** Building the table frees so many bytes, which count half, since a table must leave as much free as it takes. */
    private boolean fits(Partition table, long freed) {
        long bytes = tables.bytes(table);
        return bytes <= exchange.taskBytes()
                || (bytes <= MAX_TABLE_BYTES && exchange.workspace().hasRoomFor(bytes - freed / 2));
    }

    private List<Partition> packs(Partition rows) {
        return exchange.packed(rows.parcels(), Parcel::bytes).stream()
                .map(Partition::of)
                .toList();
    }

    private Flux<Block> broadcast(JoinSide side, Partition rows, Flux<Partition> others) {
        return tables.with(
                side,
                rows,
                table -> probing(others, pack -> {
                    Block block = pack.take();
                    int[] found = table.probe(block);
                    return table.pairs(block, found, exchange.blockRows())
                            .startWith(table.othersAlone(block, row -> found[row] != KeyIndex.NONE));
                }));
    }

    /** Deals both sides, and says when the right has left the stash that it came in. */
    private Flux<Block> partitioned(Flux<Parcel> left, Partition right, int depth, Runnable onDealt) {
        return exchange.withStash(
                name,
                stash -> deal(JoinSide.RIGHT, right.flux(), depth, stash)
                        .doOnNext(rights -> onDealt.run())
                        .zipWhen(
                                rights -> deal(JoinSide.LEFT, left, depth, stash),
                                (rights, lefts) -> IntStream.range(0, lefts.size())
                                        .mapToObj(i -> new Sides(lefts.get(i), rights.get(i)))
                                        .toList())
                        .flatMapMany(pairs -> joinEach(pairs, depth + 1)));
    }

    private Flux<Block> joinEach(List<Sides> pairs, int depth) {
        long allRows = pairs.stream().mapToLong(Sides::rows).sum();
        return exchange.inParallel(
                name,
                Flux.fromIterable(exchange.packed(pairs, Sides::bytes))
                        .map(pack -> exchange.nested(Flux.defer(() -> join(Sides.concat(pack), depth, allRows)))));
    }

    private Mono<List<Partition>> deal(JoinSide side, Flux<Parcel> rows, int depth, Stash stash) {
        return exchange.scatter(name, rows, router(side, depth), stash);
    }

    private MapSide router(JoinSide side, int depth) {
        MapSide router = new JoinRouter(layout, side, depth);
        boolean onlyKeysMatter = side == JoinSide.RIGHT && !layout.kind().emitsPairs();
        return onlyKeysMatter ? router.after(rows -> new KeyTable(layout.keys(side, rows)).firstOfEach(rows)) : router;
    }

    /** Joins rows of a key that is frequent on both sides: all of one side stream past each piece of the other. */
    private Flux<Block> inPieces(JoinSide side, Partition rows, List<Partition> others) {
        IdentityHashMap<Partition, BitSet> matches = new IdentityHashMap<>();
        others.forEach(pack -> matches.put(pack, new BitSet()));
        AtomicLong rowsLeft = new AtomicLong(rows.rows());
        return Fluxes.expand(exchange.chunks(rows.flux()), piece -> {
            boolean last = rowsLeft.addAndGet(-piece.rows()) == 0;
            return tables.with(
                    side,
                    piece,
                    table -> probing(Flux.fromIterable(others), pack -> {
                        Block block = pack.read();
                        int[] found = table.probe(block);
                        BitSet matched = requireNonNull(matches.get(pack));
                        IntStream.range(0, found.length)
                                .filter(row -> found[row] != KeyIndex.NONE)
                                .forEach(matched::set);
                        Flux<Block> pairs = table.pairs(block, found, exchange.blockRows());
                        return last ? pairs.startWith(table.othersAlone(block, matched::get)) : pairs;
                    }));
        });
    }

    private Flux<Block> probing(Flux<Partition> packs, Function<Partition, Flux<Block>> probe) {
        return exchange.inParallel(
                name,
                packs.map(pack -> exchange.streaming(
                        pack.bytes(), () -> probe.apply(pack).filter(block -> block.rowCount() > 0))));
    }
}
