package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import reactor.core.publisher.Flux;

/** The operator that takes each block through a kernel. Blocks without rows are dropped. */
record PerBlock(Kernel kernel) implements Operator {
    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        return blocks.map(kernel::process).filter(block -> block.rowCount() > 0);
    }
}
