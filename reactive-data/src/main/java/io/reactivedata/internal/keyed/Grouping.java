package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.HashRouter;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.exchange.Router;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.operator.Reduction;
import io.reactivedata.internal.plan.KeyedOps;
import io.reactivedata.internal.spill.Parcel;
import reactor.core.publisher.Flux;

/**
 * Reduces the rows of each key to one: within each block, then within each chunk of those, and after a hash exchange
 * within each partition. A frequent key is down to one row per chunk by then. A partition that is too large for one task
 * goes through another exchange. Rows always meet in their order, and nothing is emitted until the input has ended.
 */
public final class Grouping implements Reduction {
    /** What becomes of the rows of one key. The rows between the steps are states. */
    interface Reducer {
        Block keysOf(Block states);

        Block partial(Block rows);

        Block combine(Block states);

        Block finish(Block states);
    }

    private final String name;
    private final Reducer reducer;
    private final int keyColumns;
    private final Guard guard;
    private final Exchange exchange;

    private Grouping(String name, Reducer reducer, int keyColumns, Guard guard, Exchange exchange) {
        this.name = name;
        this.reducer = reducer;
        this.keyColumns = keyColumns;
        this.guard = guard;
        this.exchange = exchange;
    }

    public static Grouping of(KeyedOps.Group op, Schema input, Guard guard, Exchange exchange) {
        return new Grouping(
                op.toString(), new GroupAggregates(op, input), op.keys().size(), guard, exchange);
    }

    public static Grouping of(KeyedOps.Distinct op, Schema input, Guard guard, Exchange exchange) {
        Schema keys = input.select(op.keysIn(input));
        return new Grouping(op.toString(), new FirstRows(keys), keys.size(), guard, exchange);
    }

    public static Grouping of(KeyedOps.Reduce<?> op, Schema input, Guard guard, Exchange exchange) {
        return new Grouping(
                op.toString(), new MergedRows<>(op, input, guard), op.keys().size(), guard, exchange);
    }

    public static Grouping of(KeyedOps.MapGroups<?, ?> op, Schema input, Guard guard, Exchange exchange) {
        return new Grouping(
                op.toString(), new WholeGroups<>(op, input, guard), op.keys().size(), guard, exchange);
    }

    @Override
    public Block partial(Block block) {
        return guard.locate(() -> reducer.partial(block));
    }

    @Override
    public Flux<Block> gather(Flux<Block> partials) {
        return exchange.inSlices(reduce(exchange.parcels(partials), 0, Long.MAX_VALUE));
    }

    private Flux<Block> reduce(Flux<Parcel> states, int depth, long rows) {
        Router router = new HashRouter(reducer::keysOf, depth);
        return exchange.withStash(
                name,
                stash -> exchange.scatter(name, states, router.after(this::combine), stash)
                        .flatMapMany(partitions -> exchange.inParallel(
                                name,
                                Flux.fromIterable(exchange.packed(partitions, Partition::bytes))
                                        .map(pack -> taskFor(Partition.concat(pack), depth, rows)))));
    }

    private Task<Block> taskFor(Partition partition, int depth, long rowsBefore) {
        long bytes = partition.bytes() + KeyTable.bytes(partition.rows(), keyColumns) / 2;
        // If an exchange has neither parted nor combined any rows, another will not help.
        if (bytes > exchange.taskBytes() && partition.rows() < rowsBefore) {
            return exchange.nested(reduce(partition.flux(), depth + 1, partition.rows()));
        }
        return exchange.task(
                bytes,
                () -> guard.locate(
                        () -> reducer.finish(reducer.combine(partition.take())).withMetadata(BlockMetadata.NONE)));
    }

    private Block combine(Block states) {
        return guard.locate(() -> reducer.combine(states));
    }
}
