package io.reactivedata.expr.internal;

import io.reactivedata.error.FunctionException;
import io.reactivedata.error.internal.Causes;

/** What a run does around the calls of a user's function. */
public interface Supervisor {
    /** For aggregates that are bound only to be asked about. */
    Supervisor NONE = thrown -> new FunctionException("The function failed: " + Causes.describe(thrown), thrown);

    /** Throws if the run has ended. */
    default void checkRunning() {}

    FunctionException functionFailed(Throwable thrown);
}
