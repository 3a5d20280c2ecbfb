package io.reactivedata.internal.bind;

import io.reactivedata.block.Block;

/** Builds one block from objects. It is used by one thread, and not after {@link #build}. */
public interface RowWriter<T> {
    /**
     * Adds a row.
     *
     * @throws io.reactivedata.error.ValueException if the value is null or does not fit; the writer is then unchanged
     */
    void add(T value);

    int size();

    /** Tells whether the rows have grown so large that the block should end here. */
    boolean isFull();

    Block build();
}
