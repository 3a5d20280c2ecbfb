package io.reactivedata.internal.positional;

import io.reactivedata.block.Block;
import io.reactivedata.block.BlockMetadata;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.key.KeyTable;
import io.reactivedata.internal.operator.ColumnKernels;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.plan.SplitOps;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Holds out an exact share of each stratum. The rows wait until the strata are counted, and then leave in their order:
 * a row is held out if a random permutation of its stratum puts it among the first.
 */
public final class ExactSplit implements Operator {
    private final String name;
    private final SplitOps.Side side;
    private final Schema keys;
    private final Exchange exchange;

    public ExactSplit(SplitOps.ByCount op, Schema input, Exchange exchange) {
        this.name = op.toString();
        this.side = op.side();
        this.keys = input.select(op.keys());
        this.exchange = exchange;
    }

    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        return exchange.withStash(name, stash -> {
            Census census = new Census();
            return exchange.keep(name, ranked(blocks, census), stash).flatMapMany(all -> {
                Strata.Shares shares =
                        Strata.share(List.of(census.strata()), side.fraction()).get(0);
                return new Positions(name, exchange).unpack(all.flux(), tagged -> pick(tagged, shares));
            });
        });
    }

    /** Counts the strata of a stretch of the rows, for a cluster. */
    public Mono<Strata> count(Flux<Block> blocks) {
        Census census = new Census();
        return ranked(blocks, census).then(Mono.fromSupplier(census::strata));
    }

    /** Keeps this side's rows of such a stretch. */
    public Flux<Block> pick(Flux<Block> blocks, Strata.Shares shares) {
        return new Positions(name, exchange).map(ranked(blocks, new Census()), (tagged, first) -> pick(tagged, shares));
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

    private Block pick(Block tagged, Strata.Shares shares) {
        Draws draws = Draws.forSplit(side.seed());
        LongColumn ranks = Tags.of(tagged);
        LongColumn strata = Tags.of(Tags.remove(tagged));
        return ColumnKernels.where(
                Tags.remove(Tags.remove(tagged)).withMetadata(BlockMetadata.NONE),
                row -> shares.holdsOut((int) strata.get(row), ranks.get(row), draws) == side.isTest());
    }
}
