package io.reactivedata.function;

/**
 * A function that lineage can refer to. {@link FunctionName} makes one of a lambda; a class of your own, such as an
 * aggregate, implements this beside its function's interface.
 */
public interface Named {
    FunctionName functionName();
}
