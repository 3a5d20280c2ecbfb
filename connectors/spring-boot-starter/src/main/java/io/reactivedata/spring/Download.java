package io.reactivedata.spring;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Sends a document at the client's pace. Spring commits the response at its first buffer. */
final class Download {
    private Download() {}

    static Mono<Void> send(Flux<ByteBuffer> document, ServerHttpResponse response) {
        return nettyBehind(response)
                .map(netty -> write(Wire.paced(document, netty), response)
                        // Spring ends the response properly if a handler swallows the error, or it looks like a lost
                        // client.
                        .doOnError(error -> response.isCommitted(), error -> Wire.cut(netty)))
                .orElseGet(() -> write(document, response));
    }

    private static Mono<Void> write(Flux<ByteBuffer> document, ServerHttpResponse response) {
        return response.writeWith(document.map(response.bufferFactory()::wrap));
    }

    private static Optional<HttpServerResponse> nettyBehind(ServerHttpResponse response) {
        try {
            Object server = ServerHttpResponseDecorator.getNativeResponse(response);
            return server instanceof HttpServerResponse netty ? Optional.of(netty) : Optional.empty();
        } catch (IllegalArgumentException | IllegalStateException mock) {
            return Optional.empty();
        }
    }
}
