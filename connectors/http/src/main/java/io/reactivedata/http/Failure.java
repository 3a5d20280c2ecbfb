package io.reactivedata.http;

import io.reactivedata.error.ReadException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Why a request failed, in words that hold no secret. Its caller says what it was for. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** How a request ended. */
    enum Kind {
        /** It may succeed if it is sent again, after {@link #retryAfter}. */
        PASSING,
        /** The server has certainly not acted on it. */
        REFUSED,
        FINAL
    }

    final String reason;
    final Kind kind;
    final Duration retryAfter;

    Failure(String reason) {
        this(reason, Kind.FINAL, Duration.ZERO, null);
    }

    Failure(String reason, Kind kind, Duration retryAfter, @Nullable Throwable cause) {
        super(reason, cause);
        this.reason = reason;
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    static Failure passing(String reason, @Nullable Throwable cause) {
        return new Failure(reason, Kind.PASSING, Duration.ZERO, cause);
    }

    /** The engine would retry what is caused by a socket's error, and so multiply the retries that have been made. */
    ReadException reading(Object input) {
        ReadException error = new ReadException("Cannot read " + input + ": " + reason);
        error.addSuppressed(this);
        return error;
    }
}
