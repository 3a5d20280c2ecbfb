package io.reactivedata.error;

/** The bytes given to {@code Dataset.decode} are at fault: they are malformed, or their rows do not fit the record. */
public final class BadInputException extends DataException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message, RowFault fault, Throwable cause) {
        super(message, fault, cause);
    }

    /** Returns what a server may tell whoever sent the bytes. It names nothing of this machine, and may have no line. */
    public RowFault fault() {
        return rowFault().orElseThrow();
    }
}
