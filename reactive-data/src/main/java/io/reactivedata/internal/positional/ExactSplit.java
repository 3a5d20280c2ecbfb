package io.reactivedata.internal.positional;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Partition;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.plan.SplitOps;
import reactor.core.publisher.Flux;

/**
 * Holds out an exact share of each stratum. The rows wait until the strata are counted, and then leave in their order:
 * a row is held out if a random permutation of its stratum puts it among the first.
 */
final class ExactSplit implements Operator {
    private final String name;
    private final SplitOps.Side side;
    private final Schema keys;
    private final Exchange exchange;

    ExactSplit(SplitOps.ByCount op, Schema input, Exchange exchange) {
        this.name = op.toString();
        this.side = op.side();
        this.keys = input.select(op.keys());
        this.exchange = exchange;
    }

    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        return exchange.withStash(name, stash -> {
            Census census = new Census();
            return exchange.keep(name, ranked(blocks, census), stash).flatMapMany(all -> pick(all, census.sizes()));
        });
    }

    private Flux<Block> ranked(Flux<Block> blocks, Census census) {
        Flux<Task<Census.Tally>> tallies = exchange.inSlices(blocks)
                .map(block -> new Task<>(
                        block.bytes() + KeyTable.bytes(block.rowCount(), keys.size()),
                        exchange.onWorker(() -> new Census.Tally(block, keys)),
                        Census.Tally::bytes));
        return exchange.inParallel(
                name, exchange.inParallel(name, tallies).map(tally -> exchange.task(tally.bytes(), census.add(tally))));
    }

    private Flux<Block> pick(Partition all, long[] sizes) {
        long[] quotas = quotas(sizes);
        Draws draws = Draws.forSplit(side.seed());
        return new Positions(name, exchange).unpack(all.flux(), tagged -> {
            LongColumn ranks = Tags.of(tagged);
            LongColumn strata = Tags.of(Tags.remove(tagged));
            return Picks.where(Tags.remove(Tags.remove(tagged)).withMetadata(BlockMetadata.NONE), row -> {
                int stratum = (int) strata.get(row);
                boolean heldOut = draws.fork(stratum).place(ranks.get(row), sizes[stratum]) < quotas[stratum];
                return heldOut == side.isTest();
            });
        });
    }

    /** Rounds the running total, so that each stratum is less than a row off, and the errors do not add up. */
    private long[] quotas(long[] sizes) {
        long[] quotas = new long[sizes.length];
        long rows = 0;
        long heldOut = 0;
        for (int stratum = 0; stratum < sizes.length; stratum++) {
            rows += sizes[stratum];
            quotas[stratum] = Math.round(side.fraction() * rows) - heldOut;
            heldOut += quotas[stratum];
        }
        return quotas;
    }
}
