package io.reactivedata.internal.snapshot;

import io.reactivedata.block.Block;
import io.reactivedata.internal.plan.Plan;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What one run does for the snapshots in its plan. */
public interface Computer {
    int threads();

    Mono<Planned> plan(Plan plan);

    /**
     * Returns the blocks of each piece of a recipe, computed in this run. Bad rows are dropped, where the first
     * computation has set them aside.
     *
     * @param earlier the pieces of the snapshot that the recipe reads, if it reads one
     */
    IntFunction<Flux<Block>> pieces(Recipe recipe, @Nullable IntFunction<Flux<Block>> earlier);

    /** Runs a whole plan beside this run, without waiting for a turn. Its blocks arrive on a thread that may wait. */
    Flux<Block> run(Plan plan);
}
