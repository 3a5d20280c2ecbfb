package io.reactivedata.parquet.internal.read;

import io.reactivedata.block.Column;

/** The values of one page, without its nulls. */
interface ValueDecoder {
    /** Returns the next values, at least one, in arrays of their own. */
    Column read(int count);
}
