package io.reactivedata.error;

import org.jspecify.annotations.Nullable;

/** A sink could not begin, stage or commit. */
public class WriteException extends DataException {
    private static final long serialVersionUID = 1;

    public WriteException(String message) {
        super(message);
    }

    public WriteException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
