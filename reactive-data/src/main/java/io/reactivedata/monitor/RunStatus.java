package io.reactivedata.monitor;

/** How far a run has come. */
public enum RunStatus {
    /** It opens its sources and checks its plan, and has no operators yet. */
    PLANNING,
    /** It waits its turn, because the least memory that it needs does not fit beside the other runs. */
    QUEUED,
    RUNNING,
    /** It commits or aborts, and lets go of what it holds. */
    ENDING,
    FINISHED,
    FAILED,
    CANCELLED;

    public boolean hasEnded() {
        return this == FINISHED || this == FAILED || this == CANCELLED;
    }
}
