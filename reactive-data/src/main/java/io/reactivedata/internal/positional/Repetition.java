package io.reactivedata.internal.positional;

import io.reactivedata.block.Block;
import io.reactivedata.connector.RunScope;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.spill.Parcel;
import io.reactivedata.internal.spill.Stash;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.util.context.ContextView;

/**
 * One epoch of a {@code repeat}, which subscribes to the steps before it once for each. The epoch reaches those steps in
 * the context. At their start, the first epoch keeps the blocks as they pass, and the later ones read them back.
 *
 * @param kept the blocks that the first epoch has kept, in order
 */
record Repetition(int epoch, int epochs, Stash stash, List<Parcel> kept) {
    private static final String NAME = "repeat";

    static Operator repeat(int epochs, Exchange exchange) {
        return blocks -> exchange.withStash(NAME, stash -> {
            List<Parcel> kept = new ArrayList<>();
            return Flux.range(0, epochs)
                    .concatMap(
                            epoch -> blocks.contextWrite(
                                    context -> context.put(keyOf(context), new Repetition(epoch, epochs, stash, kept))),
                            0);
        });
    }

    static Operator keep(Exchange exchange) {
        return blocks -> Flux.deferContextual(context -> {
            Repetition repetition = context.getOrDefault(keyOf(context), null);
            if (repetition == null || repetition.epochs == 1) {
                return blocks;
            }
            return repetition.epoch == 0 ? repetition.record(blocks, exchange) : repetition.replay(exchange);
        });
    }

    static int epochIn(ContextView context) {
        return context.<Repetition>getOrEmpty(keyOf(context))
                .map(Repetition::epoch)
                .orElse(0);
    }

    /** The key is the run's own, as the context also reaches runs that a function starts. */
    private static Object keyOf(ContextView context) {
        return context.get(RunScope.class);
    }

    private record Kept(Block block, Parcel parcel) {}

    private Flux<Block> record(Flux<Block> blocks, Exchange exchange) {
        Flux<Task<Kept>> tasks = blocks.map(block -> new Task<>(
                2 * block.bytes(),
                exchange.onWorker(() -> new Kept(block, stash.add(block))),
                made -> made.block.bytes()));
        return exchange.inParallel(NAME, tasks)
                .doOnNext(made -> kept.add(made.parcel))
                .map(Kept::block);
    }

    private Flux<Block> replay(Exchange exchange) {
        return exchange.inParallel(
                NAME, Flux.fromIterable(kept).map(parcel -> exchange.task(parcel.bytes(), parcel::read)));
    }
}
