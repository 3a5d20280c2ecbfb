package io.reactivedata.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reactivedata.files.store.Store;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An absolute HTTP URL without a fragment. Its query may be a secret, which {@code toString} leaves out. */
record Url(URI uri) implements Serializable {
    /** What people and servers leave unescaped, though a URI may not have it. */
    private static final Pattern UNESCAPED = Pattern.compile("[^!-~]+|[\"<>^`{|}]");

    /** @throws IllegalArgumentException with a message that does not give the text away */
    static Url parse(String text) {
        return checked(toUri(text), text);
    }

    /** Returns where a reference leads from here. */
    Url resolve(String reference) {
        // URI.resolve would drop the last name of the path before a query that stands alone.
        String whole = reference.startsWith("?") ? withoutQuery() + reference : reference;
        return checked(uri.resolve(toUri(whole)), reference);
    }

    private static URI toUri(String text) {
        String stripped = text.strip();
        int fragment = stripped.indexOf('#');
        try {
            return new URI(UNESCAPED
                    .matcher(fragment < 0 ? stripped : stripped.substring(0, fragment))
                    .replaceAll(found -> escape(found.group())));
        } catch (URISyntaxException e) {
            // Not kept as the cause, because it quotes the text.
            throw invalid(text, e.getReason());
        }
    }

    private static Url checked(URI uri, String text) {
        String authority = uri.getRawAuthority();
        if (authority == null
                || !("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()))) {
            throw invalid(text, "It must start with http:// or https:// and a host");
        }
        if (authority.contains("@")) {
            throw invalid(text, "Give the user and password to HttpConnection.basicAuth instead");
        }
        String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
        String host = authority.toLowerCase(Locale.ROOT).replaceFirst(scheme.equals("http") ? ":80$" : ":443$", "");
        String path = uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
        return new Url(
                URI.create(scheme + "://" + host + path + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery())));
    }

    private static IllegalArgumentException invalid(String text, String reason) {
        return new IllegalArgumentException("Cannot use the URL " + Store.shown(text) + ". " + reason);
    }

    /** Returns the scheme, host and port, in one spelling. */
    String origin() {
        return uri.getScheme() + "://" + uri.getRawAuthority();
    }

    boolean isSecure() {
        return uri.getScheme().equals("https");
    }

    String withoutQuery() {
        return origin() + uri.getRawPath();
    }

    /** Returns the whole URL, for a request and never for a message. */
    String text() {
        return uri.toString();
    }

    /** Returns the value of a parameter, as it is spelt. */
    Optional<String> parameter(String name) {
        return parameters().filter(pair -> isFor(name, pair)).map(Url::valueOf).findFirst();
    }

    /** Returns the values of all parameters, as they are spelt. */
    List<String> parameterValues() {
        return parameters().map(Url::valueOf).toList();
    }

    /** Returns a copy with a parameter, in place of any of that name. */
    Url with(String name, String value) {
        return new Url(URI.create(Stream.concat(
                        parameters().filter(pair -> !isFor(name, pair)), Stream.of(escape(name) + "=" + escape(value)))
                .collect(Collectors.joining("&", withoutQuery() + "?", ""))));
    }

    private Stream<String> parameters() {
        return uri.getRawQuery() == null
                ? Stream.empty()
                : Stream.of(uri.getRawQuery().split("&"));
    }

    private static boolean isFor(String name, String pair) {
        return URLDecoder.decode(pair.split("=", 2)[0], UTF_8).equals(name);
    }

    private static String valueOf(String pair) {
        return pair.substring(pair.indexOf('=') + 1);
    }

    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }

    @Override
    public String toString() {
        return Store.shown(text());
    }
}
