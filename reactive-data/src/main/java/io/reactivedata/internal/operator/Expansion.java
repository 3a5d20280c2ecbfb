package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.flow.Fluxes;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.SynchronousSink;

/** An operator that makes any number of blocks of each, one for each request, so that none need grow large. */
abstract class Expansion implements Operator {
    static final Block END = Block.empty(Schema.of());

    /** Returns the supplier of a block's output, which ends with a block of no rows. */
    abstract Supplier<Block> expand(Block block);

    @Override
    public final Flux<Block> apply(Flux<Block> blocks) {
        return Fluxes.expand(blocks, block -> {
            Supplier<Block> output = expand(block);
            return Flux.generate((SynchronousSink<Block> sink) -> {
                Block next = output.get();
                if (next.rowCount() > 0) {
                    sink.next(next);
                } else {
                    sink.complete();
                }
            });
        });
    }
}
