package io.reactivedata.parquet.internal.format;

/** Bytes or values that Parquet, or a limit, does not allow. The message is a reason; whoever catches it adds the place. */
public final class FormatException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public FormatException(String reason) {
        super(reason);
    }

    public FormatException(String reason, Throwable cause) {
        super(reason, cause);
    }

    public static FormatException damaged(String what) {
        return new FormatException("the file is damaged: " + what);
    }
}
