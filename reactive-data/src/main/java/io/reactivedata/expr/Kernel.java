package io.reactivedata.expr;

import io.reactivedata.block.Column;

/** Computes a column from others, row by row, and is null wherever an argument is. */
interface Kernel {
    /**
     * Returns one value for each row. What lies under a null is arbitrary, and must not make it fail.
     *
     * @throws io.reactivedata.error.ValueException naming the first value that has no result
     */
    Column apply(Batch batch);
}
