package io.reactivedata.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The headers and parameters of a connection, as one request carries them. */
record Credentials(Map<String, String> headers, Map<String, String> parameters) {
    static final Credentials NONE = new Credentials(Map.of(), Map.of());

    static Mono<Credentials> of(ClientOptions options) {
        return Flux.fromIterable(options.headers.entrySet())
                .concatMap(header ->
                        valueOf(header.getKey(), header.getValue()).map(value -> Map.entry(header.getKey(), value)))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue)
                .map(headers -> new Credentials(headers, options.parameters));
    }

    private static Mono<String> valueOf(String name, HttpConnection.HeaderValue value) {
        return Mono.fromCallable(value::get)
                .flatMap(found -> found)
                .single()
                .map(text -> Settings.headerValue(name, text))
                .onErrorMap(error -> new Failure(
                        "there is no value for the header " + name + ": " + error,
                        Failure.Kind.REFUSED,
                        Duration.ZERO,
                        error));
    }

    Url addTo(Url url) {
        Url signed = url;
        for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            signed = signed.with(parameter.getKey(), parameter.getValue());
        }
        return signed;
    }

    /** Returns what a server's answer to a request must not be quoted with, longest first. */
    List<String> secrets(Url url) {
        return Stream.concat(
                        headers.values().stream()
                                .flatMap(value -> Stream.of(value, value.substring(value.indexOf(' ') + 1))),
                        addTo(url).parameterValues().stream()
                                .flatMap(value -> Stream.of(value, URLDecoder.decode(value, UTF_8))))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    @Override
    public String toString() {
        return "Credentials";
    }
}
