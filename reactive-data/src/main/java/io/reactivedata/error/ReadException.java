package io.reactivedata.error;

import org.jspecify.annotations.Nullable;

/** An input is missing, unreadable or malformed. */
public final class ReadException extends DataException {
    private static final long serialVersionUID = 1;

    public ReadException(String message) {
        super(message);
    }

    public ReadException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public ReadException(String message, RowFault fault, @Nullable Throwable cause) {
        super(message, fault, cause);
    }
}
