package io.reactivedata.connector;

import io.reactivedata.block.Block;
import io.reactivedata.block.WriteResult;
import java.io.IOException;
import java.util.List;
import reactor.core.publisher.Flux;

/**
 * Stages rows as parts. The engine gathers consecutive blocks into chunks, has them encoded on all workers at once, and
 * appends the outcomes one at a time in the order of the rows. So parts follow the data, not the blocks.
 *
 * @param <C> an encoded chunk, on the heap: one that is dropped after a failure is not released
 */
public interface PartWriter<C> {
    /** Returns the rows in a chunk. Only the last chunk, and one that reaches {@link #chunkBytes}, has fewer. */
    default int chunkRows() {
        return 1 << 16;
    }

    /** Returns the size in memory at which a chunk ends early. */
    default long chunkBytes() {
        return 16L << 20;
    }

    /** Encodes one chunk of at least one row. Called from several threads at once. */
    C encode(List<Block> chunk) throws IOException;

    /** Adds a chunk to the open parts, and emits those that it finishes. */
    Flux<WriteResult> append(C encoded);

    /** Finishes the open parts and emits them. Called once, after the last chunk, and also if there was none. */
    Flux<WriteResult> finish();
}
