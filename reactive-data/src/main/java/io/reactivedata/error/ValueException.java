package io.reactivedata.error;

import org.jspecify.annotations.Nullable;

/** One value overflows, cannot be converted without loss, or breaks a stated condition. */
public final class ValueException extends DataException {
    private static final long serialVersionUID = 1;

    public ValueException(String message) {
        super(message);
    }

    public ValueException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public ValueException(String message, RowFault fault, @Nullable Throwable cause) {
        super(message, fault, cause);
    }
}
