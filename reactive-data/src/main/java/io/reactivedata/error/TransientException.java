package io.reactivedata.error;

import org.jspecify.annotations.Nullable;

/** A failure that may pass, such as a server that is busy. A read task that fails with one, or because of one, is retried. */
public final class TransientException extends DataException {
    private static final long serialVersionUID = 1;

    public TransientException(String message) {
        super(message);
    }

    public TransientException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
