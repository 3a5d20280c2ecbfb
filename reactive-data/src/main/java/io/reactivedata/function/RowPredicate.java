package io.reactivedata.function;

import java.io.Serializable;

/** Decides whether a row goes on. It is called from several threads at once. */
@FunctionalInterface
public interface RowPredicate<T> extends Serializable {
    boolean test(T row) throws Exception;
}
