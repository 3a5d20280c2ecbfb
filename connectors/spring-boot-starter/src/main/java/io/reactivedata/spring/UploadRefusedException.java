package io.reactivedata.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.server.ResponseStatusException;

/** An upload is refused before its rows are looked at. */
final class UploadRefusedException extends ResponseStatusException {
    private static final long serialVersionUID = 1;

    /** Its constant has different names in Spring 6 and 7. */
    private static final HttpStatusCode TOO_LARGE = HttpStatusCode.valueOf(413);

    private UploadRefusedException(HttpStatusCode status, String reason, @Nullable Throwable cause) {
        super(status, reason, cause);
    }

    static UploadRefusedException largerThan(long bytes) {
        return new UploadRefusedException(TOO_LARGE, "Cannot take an upload of more than " + bytes + " bytes", null);
    }

    static UploadRefusedException badForm(Throwable cause) {
        return new UploadRefusedException(HttpStatus.BAD_REQUEST, "Cannot read the form: " + cause.getMessage(), cause);
    }
}
