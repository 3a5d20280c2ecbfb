package io.reactivedata.console;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;

/** The page's files. Only those listed here are served, so no request can name another resource. */
final class Assets {
    private static final String INDEX = "index.html";
    private static final String SCRIPT = "text/javascript; charset=utf-8";
    private static final Map<String, String> TYPES = Map.of(
            INDEX,
            "text/html; charset=utf-8",
            "page.css",
            "text/css; charset=utf-8",
            "icon.svg",
            "image/svg+xml",
            "page.js",
            SCRIPT,
            "dom.js",
            SCRIPT,
            "format.js",
            SCRIPT,
            "layout.js",
            SCRIPT,
            "graph.js",
            SCRIPT,
            "panels.js",
            SCRIPT);

    private Assets() {}

    static Optional<PageResponse> named(String name) {
        String file = name.isEmpty() ? INDEX : name;
        return Optional.ofNullable(TYPES.get(file)).map(type -> PageResponse.ok(type, bytesOf(file)));
    }

    private static byte[] bytesOf(String file) {
        try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(file), file)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the page's file " + file, e);
        }
    }
}
