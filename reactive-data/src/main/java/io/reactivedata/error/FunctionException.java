package io.reactivedata.error;

/** A user's function threw. The cause is what it threw. */
public final class FunctionException extends DataException {
    private static final long serialVersionUID = 1;

    public FunctionException(String message, Throwable cause) {
        super(message, cause);
    }
}
