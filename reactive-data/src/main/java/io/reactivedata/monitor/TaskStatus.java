package io.reactivedata.monitor;

/** How far a task has come. */
public enum TaskStatus {
    /** It waits for what it depends on: the tasks and operators before it, demand, or memory. */
    WAITING,
    /** It waits for a worker, or for its next attempt. */
    SCHEDULED,
    RUNNING,
    FINISHED,
    FAILED,
    /** Its rows were no longer wanted. */
    CANCELLED;

    public boolean hasEnded() {
        return this == FINISHED || this == FAILED || this == CANCELLED;
    }
}
