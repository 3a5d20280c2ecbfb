package io.reactivedata.internal.exec;

import io.reactivedata.internal.flow.Admission;
import io.reactivedata.internal.flow.MemoryBudget;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Workers;
import io.reactivedata.internal.planner.EngineSettings;
import io.reactivedata.internal.read.ReadRetries;
import io.reactivedata.internal.spill.SpillArea;
import java.nio.file.Path;
import reactor.util.context.Context;

/** The threads, memory and spill folder that a cluster's tasks in one process share. */
public final class TaskHost {
    private final Workers workers;
    private final Workers waiters = new Workers("reactive-data-task-waiter", Integer.MAX_VALUE);
    private final MemoryBudget budget;
    private final Admission admission;
    private final SpillArea spillArea;
    private final int threads;
    private final long memoryBudget;

    public TaskHost(int threads, long memoryBudget, Path spillFolder) {
        this.workers = new Workers("reactive-data-task-worker", threads);
        this.budget = new MemoryBudget(memoryBudget);
        this.admission = new Admission(memoryBudget, waiters);
        this.spillArea = new SpillArea(spillFolder, Long.MAX_VALUE);
        this.threads = threads;
        this.memoryBudget = memoryBudget;
    }

    /** Starts the run of a task that has been given some of the threads, and sizes its work by their share of the memory. */
    public TaskRun newRun(int taskThreads, int blockRows, ReadRetries retries) {
        long share = Math.max(1, memoryBudget * Math.min(taskThreads, threads) / threads);
        EngineSettings settings =
                new EngineSettings(taskThreads, share, blockRows, spillArea.folder(), Long.MAX_VALUE, retries, true);
        RunResources resources = new RunResources(spillArea, Context.empty());
        Scope scope = new Scope(workers, waiters, budget, resources.context());
        // The cluster has decided that the task runs now, so its turn claims no memory.
        Admission.Turn turn =
                admission.newTurn(() -> {}, () -> false, scope.meter().run().queued());
        return new TaskRun(scope, settings, spillArea, resources, turn);
    }

    public long usedMemory() {
        return budget.used();
    }

    public long usedSpill() {
        return spillArea.used();
    }
}
