package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import reactor.core.publisher.Flux;

/** An operator in two halves: the tasks before it shrink each block, and what remains is brought together. */
public interface Reduction {
    /** Shrinks one block, on any number of threads at once. */
    Block partial(Block block);

    /** Turns the partial blocks of all tasks, in their order, into the result. */
    Flux<Block> gather(Flux<Block> partials);

    default Operator inTasks() {
        return new PerBlock(this::partial);
    }
}
