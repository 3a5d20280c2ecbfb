package io.reactivedata;

/** The two sides of a {@link Dataset#trainTestSplit split}. Each row is in exactly one, and they keep their order. */
public record TrainTest<T>(Dataset<T> train, Dataset<T> test) {}
