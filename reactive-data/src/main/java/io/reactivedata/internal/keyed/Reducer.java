package io.reactivedata.internal.keyed;

import io.reactivedata.block.Block;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Partition;
import reactor.core.publisher.Flux;

/** What becomes of the rows of each key in a {@link Grouping}. The rows between its steps are states. */
interface Reducer {
    Block keysOf(Block states);

    /** Turns rows into states. */
    Block partial(Block rows);

    /** Joins the states of each key, in their order, as far as they can be joined. */
    Block combine(Block states);

    /** Turns combined states, which are all those of their keys, into rows of the result. */
    Flux<Block> finish(Block states);

    /** Does the same for the states of one key, which are too large to be taken at once. */
    default Flux<Block> finishLarge(Partition group, Exchange exchange) {
        return exchange.fold(group, Partition::take, this::combine)
                .flatMapMany(state -> exchange.workspace().onWorker(Flux.defer(() -> finish(state))));
    }

    /** Returns the result of an input without rows. */
    default Flux<Block> finishEmpty() {
        return Flux.empty();
    }

    /** Tells whether a row of the result can be as large as all the states of its key. */
    default boolean keepsAllValues() {
        return false;
    }
}
