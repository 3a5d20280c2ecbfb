package io.reactivedata.files.store;

import java.io.IOException;

/** Another writer has taken a {@link StoreLease} over, so what needed it has not been done. */
public final class LeaseLostException extends IOException {
    private static final long serialVersionUID = 1;

    public LeaseLostException(String path) {
        super("another writer has taken over " + path + ", because this one was silent for too long. Run again");
    }
}
