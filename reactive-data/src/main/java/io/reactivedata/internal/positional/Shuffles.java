package io.reactivedata.internal.positional;

import io.reactivedata.block.Block;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.SortKey;
import io.reactivedata.function.BatchSize;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.keyed.Sorting;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.operator.Regroup;
import io.reactivedata.internal.plan.KeyedOps;
import io.reactivedata.internal.plan.ShuffleOps;
import java.util.List;
import java.util.function.BiFunction;
import reactor.core.publisher.Flux;

/** Orders rows by a draw for each position: all of them, or those of each window. */
final class Shuffles {
    private static final int RANK_BITS = Long.SIZE - 1;

    private Shuffles() {}

    static Operator whole(ShuffleOps.Shuffle op, Schema input, Exchange exchange) {
        String name = op.toString();
        return inEpoch(op, (blocks, draws) -> {
            Flux<Block> tagged = new Positions(name, exchange)
                    .map(blocks, (block, first) -> Tags.add(block, draws.ranks(first, block.rowCount())));
            if (op.limit() < Long.MAX_VALUE) {
                // A sort can drop the rows that are not among the first as they stream by.
                KeyedOps.Sort top = new KeyedOps.Sort(List.of(SortKey.asc(Tags.nameAfter(input))), op.limit());
                return new Sorting(top, exchange).apply(tagged).map(Tags::remove);
            }
            return exchange.inSlices(
                    new TagOrder(name, exchange, RANK_BITS, exchange.taskBytes()).order(tagged, RANK_BITS));
        });
    }

    static Operator within(ShuffleOps.ShuffleWithin op, Exchange exchange) {
        Positions positions = new Positions(op.toString(), exchange);
        return inEpoch(
                op,
                (blocks, draws) -> exchange.inSlices(positions.mapGroups(
                        Regroup.exactly(blocks, BatchSize.of(op.rows())), (window, first) -> {
                            int[] order = Tags.order(LongColumn.of(draws.ranks(first, window.rowCount())));
                            return window.take(order, order.length);
                        })));
    }

    private static Operator inEpoch(ShuffleOps.Shuffling op, BiFunction<Flux<Block>, Draws, Flux<Block>> shuffle) {
        return blocks -> Flux.deferContextual(context ->
                shuffle.apply(blocks, Draws.forShuffle(op.seed(), (long) op.epoch() + Repetition.epochIn(context))));
    }
}
