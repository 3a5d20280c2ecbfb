package io.reactivedata.connector;

import io.reactivedata.error.DataException;
import io.reactivedata.error.WriteException;
import io.reactivedata.error.internal.Causes;
import java.util.List;

/** A commit failed. Sinks commit one after another, so this says what became of each sink of the run. */
public final class CommitException extends WriteException {
    private static final long serialVersionUID = 1;

    private final List<Sink> committed;
    private final List<Sink> aborted;
    private final List<Sink> unknown;

    public CommitException(Sink failed, Throwable cause, List<Sink> committed, List<Sink> aborted, List<Sink> unknown) {
        super(
                "Cannot commit " + failed + ": "
                        + (cause instanceof DataException ? cause.getMessage() : Causes.describe(cause))
                        + "\n  committed: " + committed + "\n  aborted: " + aborted + "\n  unknown: " + unknown,
                cause);
        this.committed = List.copyOf(committed);
        this.aborted = List.copyOf(aborted);
        this.unknown = List.copyOf(unknown);
    }

    /** Returns the sinks that published all their rows. */
    public List<Sink> committed() {
        return committed;
    }

    /** Returns the sinks that published nothing. */
    public List<Sink> aborted() {
        return aborted;
    }

    /** Returns the sinks that may or may not have published. Look before you write to them again. */
    public List<Sink> unknown() {
        return unknown;
    }
}
