package io.reactivedata.internal.bind;

import org.jspecify.annotations.Nullable;

/** The rows of one column as Java values. */
@FunctionalInterface
interface ValueReader {
    @Nullable
    Object get(int row);
}
