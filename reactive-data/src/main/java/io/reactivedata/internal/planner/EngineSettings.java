package io.reactivedata.internal.planner;

import io.reactivedata.internal.read.ReadRetries;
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
