package io.reactivedata.http;

import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.NamedConnection;
import io.reactivedata.json.Json;
import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of an {@link HttpSink}. Only a fresh copy is ever changed. */
final class PostOptions implements Serializable, Cloneable {
    private static final long serialVersionUID = 1;

    static final int BATCH_ROWS = 1000;
    static final int BATCH_BYTES = 1 << 20;
    static final String KEY_HEADER = "Idempotency-Key";

    final Url url;

    @Nullable
    NamedConnection<HttpConnection> connection;

    DataFormat format = Json.arrayFormat();

    @Nullable
    String formatName;

    int batchRows = BATCH_ROWS;
    int batchBytes = BATCH_BYTES;
    String keyHeader = KEY_HEADER;

    @Nullable
    String delivery;

    boolean eager;

    PostOptions(Url url) {
        this.url = url;
    }

    PostOptions with(Consumer<PostOptions> change) {
        try {
            PostOptions copy = (PostOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
