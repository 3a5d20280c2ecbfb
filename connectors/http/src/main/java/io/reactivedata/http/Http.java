package io.reactivedata.http;

/**
 * Sources and sinks of HTTP APIs. Files need nothing from here: with this connector on the class path, every format reads
 * {@code http} and {@code https} URLs. To serve datasets, see {@link DatasetHandler} and {@link UploadHandler}.
 */
public final class Http {
    private Http() {}

    /** Reads a JSON API page by page. By default a page is an array of rows, and its {@code Link} header names the next. */
    public static PagedSource pages(String url) {
        return new PagedSource(new PageOptions(Url.parse(url)));
    }

    /** Posts rows as JSON arrays of up to 1,000, each with an idempotency key. */
    public static HttpSink sink(String url) {
        return new HttpSink(new PostOptions(Url.parse(url)));
    }
}
