package io.reactivedata.monitor;

import java.util.List;

/**
 * What an engine holds at one moment. Sizes are in bytes.
 *
 * @param activeRuns the runs that have not ended
 * @param queuedRuns those of them that wait for memory
 * @param holders who holds the used memory, largest first
 */
public record EngineStats(
        int threads,
        int activeRuns,
        int queuedRuns,
        long memoryBudget,
        long usedMemory,
        long spillLimit,
        long usedSpill,
        List<MemoryHolder> holders) {
    public EngineStats {
        holders = List.copyOf(holders);
    }
}
