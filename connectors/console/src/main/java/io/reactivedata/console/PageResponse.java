package io.reactivedata.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;

/** What a server is to send for a request to a {@link RunsPage}. */
public final class PageResponse {
    /** The page may load its own files and nothing else, and the browser refuses to turn any string into markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'; trusted-types 'none'";

    private static final Map<String, String> ALWAYS = Map.of(
            "Content-Security-Policy", POLICY,
            "X-Content-Type-Options", "nosniff",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Referrer-Policy", "no-referrer",
            "Cache-Control", "no-store");

    private final int status;
    private final Map<String, String> headers;
    private final byte[] body;

    private PageResponse(int status, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    static PageResponse ok(String type, byte[] body) {
        return new PageResponse(200, ALWAYS, body).with("Content-Type", type);
    }

    static PageResponse json(String json) {
        return ok("application/json", json.getBytes(UTF_8));
    }

    static PageResponse notFound() {
        return new PageResponse(404, ALWAYS, "Not found\n".getBytes(UTF_8)).with("Content-Type", "text/plain");
    }

    static PageResponse redirect(String location) {
        return new PageResponse(302, ALWAYS, new byte[0]).with("Location", location);
    }

    PageResponse savedAs(String file) {
        return with("Content-Disposition", "attachment; filename=\"" + file + "\"");
    }

    public int status() {
        return status;
    }

    /** Returns the headers, other than the length of the body. */
    public Map<String, String> headers() {
        return headers;
    }

    public byte[] body() {
        return body.clone();
    }

    private PageResponse with(String header, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(header, value);
        return new PageResponse(status, Map.copyOf(all), body);
    }
}
