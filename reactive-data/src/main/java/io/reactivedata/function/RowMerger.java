package io.reactivedata.function;

import java.io.Serializable;

/** Merges two elements into one. It must be associative, since rows meet in their order but in any bracketing. */
@FunctionalInterface
public interface RowMerger<T> extends Serializable {
    T merge(T earlier, T later) throws Exception;
}
