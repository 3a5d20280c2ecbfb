package io.reactivedata.http;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to send, without credentials.
 *
 * @param body what to post, or null for a GET
 */
record Request(
        Url url, Map<String, String> headers, @Nullable ByteBuffer body) {
    static Request get(Url url, Map<String, String> headers) {
        return new Request(url, headers, null);
    }

    Request at(Url other) {
        return new Request(other, headers, body);
    }
}
