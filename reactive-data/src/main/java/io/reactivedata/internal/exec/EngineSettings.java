package io.reactivedata.internal.exec;

import java.nio.file.Path;

/**
 * What an engine was built with.
 *
 * @param optimizes false only in tests, which compare the results of both
 */
public record EngineSettings(
        int threads,
        long memoryBudget,
        int blockRows,
        Path spillFolder,
        long spillLimit,
        ReadRetries retries,
        boolean optimizes) {}
