package io.reactivedata.function;

import io.reactivedata.block.Block;
import java.io.Serializable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/** An operator of your own. It is applied once per run, to all blocks in order, and may keep state between them. */
@FunctionalInterface
public interface BlockTransformer extends Serializable {
    Publisher<Block> apply(Flux<Block> blocks) throws Exception;
}
