package io.reactivedata.error;

import org.jspecify.annotations.Nullable;

/** The root of the library's exceptions. A message says what failed, where, and what to do about it. */
public class DataException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DataException(String message) {
        super(message);
    }

    public DataException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
