package io.reactivedata.error;

import org.jspecify.annotations.Nullable;

/** A checkpoint cannot be used: it is in use, damaged, or was made for another plan or input. */
public final class CheckpointException extends DataException {
    private static final long serialVersionUID = 1;

    public CheckpointException(String message) {
        super(message);
    }

    public CheckpointException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
