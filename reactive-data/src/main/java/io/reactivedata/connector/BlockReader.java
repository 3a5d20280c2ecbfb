package io.reactivedata.connector;

import io.reactivedata.block.Block;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/** A blocking reader of blocks, the easiest way to write a {@link ReadTask}. */
public interface BlockReader extends Closeable {
    /** Returns the next block, or null at the end. */
    @Nullable
    Block next() throws IOException;

    @Override
    default void close() throws IOException {}

    /** Opens a reader on subscription, reads a block for each one requested, and closes it however the flux ends. */
    static Flux<Block> flux(Callable<? extends BlockReader> open) {
        return Flux.using(
                open,
                reader -> Flux.<Block>generate(sink -> {
                    try {
                        Block block = reader.next();
                        if (block == null) {
                            sink.complete();
                        } else {
                            sink.next(block);
                        }
                    } catch (IOException e) {
                        sink.error(e);
                    }
                }));
    }
}
