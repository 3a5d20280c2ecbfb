package io.reactivedata.http;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.compression.Zstd;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.timeout.WriteTimeoutHandler;
import io.reactivedata.error.DataException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.http.client.HttpClient;

/** Sends the requests of one connection. It follows redirects itself, to decide at each step who gets the credentials. */
final class Requests {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Set<Integer> REDIRECTS_WITH_BODY = Set.of(307, 308);
    private static final int RANGE_NOT_SATISFIABLE = 416;

    final ClientOptions options;
    private @Nullable HttpClient client;

    Requests(ClientOptions options) {
        this.options = options;
    }

    /** Fails unless a URL that a plan names belongs to this connection. */
    Url requireOwn(Url url) {
        if (options.origin != null && !options.origin.equals(url.origin())) {
            throw new DataException("Cannot use " + url + " with a connection to " + options.origin
                    + ": its credentials go to that origin alone");
        }
        return url;
    }

    /** Makes one attempt, and has a successful response read. It fails with a {@link Failure}. */
    <T> Mono<T> send(Request request, Function<Response, Mono<T>> reader) {
        return send(request, reader, 0).onErrorMap(error -> Refusals.of(error, options.timeout));
    }

    private <T> Mono<T> send(Request request, Function<Response, Mono<T>> reader, int redirects) {
        boolean isOwn = request.url().origin().equals(options.origin);
        // Setting up a client or TLS reads files, and a retry or redirect starts on a thread that must not.
        return (isOwn ? Credentials.of(options) : Mono.just(Credentials.NONE))
                .subscribeOn(Schedulers.boundedElastic())
                .publishOn(Schedulers.boundedElastic())
                .flatMap(credentials -> prepare(request, credentials, isOwn)
                        .response((head, body) -> {
                            Response response =
                                    new Response(request.url(), head.status().code(), head.responseHeaders(), body);
                            // Deferred, because the client leaks the body if this function throws.
                            return Mono.defer(() -> receive(request, credentials, response, reader, redirects));
                        })
                        .singleOrEmpty())
                .flatMap(outcome -> outcome);
    }

    /** Returns what is left to do once the response has been let go of. */
    private <T> Mono<Mono<T>> receive(
            Request request,
            Credentials credentials,
            Response response,
            Function<Response, Mono<T>> reader,
            int redirects) {
        if ((request.body() == null ? REDIRECTS : REDIRECTS_WITH_BODY).contains(response.status())) {
            return Mono.just(send(request.at(target(response, redirects)), reader, redirects + 1));
        }
        return isSuccess(request, response)
                ? reader.apply(response).map(Mono::just)
                : Refusals.of(request, response, credentials.secrets(request.url()));
    }

    private static boolean isSuccess(Request request, Response response) {
        return response.status() / 100 == 2
                || (response.status() == RANGE_NOT_SATISFIABLE
                        && request.headers().containsKey("Range"));
    }

    private Url target(Response response, int redirects) {
        String location = response.headers().get(HttpHeaderNames.LOCATION);
        if (location == null) {
            throw new Failure("the server redirects it, but does not say where");
        }
        if (redirects == options.maxRedirects) {
            throw new Failure("the server redirects it more often than maxRedirects allows, which is " + redirects
                    + ". If that is no loop, raise it");
        }
        return follow(response.url(), location);
    }

    /** Returns where a server's redirect or link leads. */
    static Url follow(Url from, String reference) {
        Url to;
        try {
            to = from.resolve(reference);
        } catch (IllegalArgumentException e) {
            throw new Failure("the server points to what is not a plain http or https URL");
        }
        if (from.isSecure() && !to.isSecure()) {
            throw new Failure("the server points to " + to + ", which is not encrypted");
        }
        return to;
    }

    private HttpClient.ResponseReceiver<?> prepare(Request request, Credentials credentials, boolean isOwn) {
        HttpClient.RequestSender sender = client().compress(
                        "gzip".equals(request.headers().get("Accept-Encoding")))
                .headers(headers -> {
                    if (!isOwn) {
                        // Whatever the client was set up with may be a credential too.
                        headers.clear();
                    }
                    request.headers().forEach(headers::set);
                    credentials.headers().forEach(headers::set);
                })
                .request(request.body() == null ? HttpMethod.GET : HttpMethod.POST)
                .uri(credentials.addTo(request.url()).text());
        ByteBuffer body = request.body();
        return body == null ? sender : sender.send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body)));
    }

    /** Made once, since the pool tells clients apart by their set-up. */
    private synchronized HttpClient client() {
        if (client == null) {
            // Netty would otherwise load the native library on an event loop, at the first response.
            boolean unused = Zstd.isAvailable();
            int millis = (int) Math.min(Integer.MAX_VALUE, options.timeout.toMillis());
            try {
                client = options.setup
                        .apply(HttpClient.create())
                        .followRedirect(false)
                        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, millis)
                        .responseTimeout(options.timeout)
                        .doOnRequest((request, connection) ->
                                connection.addHandlerFirst(new WriteTimeoutHandler(millis, TimeUnit.MILLISECONDS)));
            } catch (Exception e) {
                throw new Failure("its client cannot be set up: " + e, Failure.Kind.REFUSED, Duration.ZERO, e);
            }
        }
        return client;
    }
}
