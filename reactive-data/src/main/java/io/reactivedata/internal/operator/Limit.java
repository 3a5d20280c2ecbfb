package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.internal.flow.Fluxes;
import java.util.concurrent.atomic.AtomicLong;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Passes on the first rows, and cancels its input as soon as it has them. */
public record Limit(long rows) implements Operator {
    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        if (rows == 0) {
            return Mono.<Block>fromRunnable(() -> Fluxes.decline(blocks)).flux();
        }
        return Flux.defer(() -> {
            AtomicLong left = new AtomicLong(rows);
            return blocks.map(block -> {
                        int count = (int) Math.min(left.get(), block.rowCount());
                        left.addAndGet(-count);
                        return block.slice(0, count);
                    })
                    .takeUntil(block -> left.get() == 0);
        });
    }
}
