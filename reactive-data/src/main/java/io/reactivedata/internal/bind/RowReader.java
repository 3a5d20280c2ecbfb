package io.reactivedata.internal.bind;

import io.reactivedata.block.Block;
import java.util.function.IntFunction;

/** Makes objects from the rows of blocks. Any number of threads may share one. */
@FunctionalInterface
public interface RowReader<T> {
    /** Returns the object of each row number. A bad row throws {@link io.reactivedata.error.ValueException}, and leaves the others readable. */
    IntFunction<T> open(Block block);
}
