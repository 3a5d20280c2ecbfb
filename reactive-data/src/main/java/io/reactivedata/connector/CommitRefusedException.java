package io.reactivedata.connector;

import io.reactivedata.error.WriteException;
import org.jspecify.annotations.Nullable;

/** A commit certainly published nothing, for example because another writer came first. */
public final class CommitRefusedException extends WriteException {
    private static final long serialVersionUID = 1;

    public CommitRefusedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
