package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.internal.flow.Fluxes;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;

/** The blocks of several inputs, one input after another. */
public final class Union {
    private Union() {}

    /** A cancel also reaches the inputs that have not started, so that a shared one keeps no blocks for them. */
    public static Flux<Block> of(List<Flux<Block>> inputs) {
        return Flux.defer(() -> {
            Queue<Flux<Block>> unstarted = new ConcurrentLinkedQueue<>(inputs);
            Runnable declineRest = () ->
                    Stream.generate(unstarted::poll).takeWhile(Objects::nonNull).forEach(Fluxes::decline);
            return Flux.concat(Collections.nCopies(
                            inputs.size(),
                            Flux.defer(() -> Objects.requireNonNullElse(unstarted.poll(), Flux.empty()))))
                    .doOnCancel(declineRest);
        });
    }

    /** The blocks of several inputs as they come, for inputs that would never let the next have its turn. */
    public static Flux<Block> interleaved(List<Flux<Block>> inputs) {
        return Flux.fromIterable(inputs).flatMap(blocks -> blocks, inputs.size(), 1);
    }
}
