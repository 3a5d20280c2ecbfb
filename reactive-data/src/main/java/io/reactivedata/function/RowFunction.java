package io.reactivedata.function;

import java.io.Serializable;

/** Turns one row into a value. It is called from several threads at once. */
@FunctionalInterface
public interface RowFunction<T, R> extends Serializable {
    R apply(T row) throws Exception;
}
