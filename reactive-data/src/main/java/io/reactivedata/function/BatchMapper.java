package io.reactivedata.function;

import io.reactivedata.block.Block;
import java.io.Serializable;

/**
 * A model or client that turns batches into blocks. A run opens one for each batch that it works on at once, gives it
 * one batch at a time, not always on the same thread, and closes it however the run ends.
 */
@FunctionalInterface
public interface BatchMapper {
    /** Returns a block of the declared schema, with any number of rows. */
    Block apply(Block batch) throws Exception;

    /** Called once, after the last batch. If it throws, the run fails and its writes are aborted. */
    default void close() throws Exception {}

    /** Opens mappers, on workers, where it may block. */
    @FunctionalInterface
    interface Opener extends Serializable {
        BatchMapper open() throws Exception;
    }
}
