package io.reactivedata.monitor;

import org.jspecify.annotations.Nullable;
import reactor.util.context.ContextView;

/**
 * Hears of runs. Calls come one at a time and in order, on a thread of the engine that no run waits for, so a listener
 * may block. What it throws is logged. It may hear of a run's end after the run's subscriber has.
 */
public interface RunListener {
    /** Takes a run that is yet to be planned, and the Reactor context of its subscriber. */
    default void onStart(RunStats run, ContextView context) {}

    /** Takes a run under way, up to four times a second. A slow listener gets fewer calls, never stale ones. */
    default void onProgress(RunStats run) {}

    /** Takes the last figures of a run, and its error if it has {@link RunStatus#FAILED failed}. */
    default void onEnd(RunStats run, @Nullable Throwable error) {}
}
