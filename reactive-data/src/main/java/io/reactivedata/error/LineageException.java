package io.reactivedata.error;

import org.jspecify.annotations.Nullable;

/** A plan cannot be written as lineage, or a document cannot be loaded. */
public final class LineageException extends DataException {
    private static final long serialVersionUID = 1;

    public LineageException(String message) {
        super(message);
    }

    public LineageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
