package io.reactivedata.http;

import io.netty.handler.codec.http.HttpHeaders;
import java.io.ByteArrayOutputStream;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;

/**
 * What a server answered. The body is there until the reader of the response ends, and each buffer until it is passed on.
 *
 * @param url where it came from, after any redirects
 */
record Response(Url url, int status, HttpHeaders headers, ByteBufFlux body) {
    /** Returns the whole body, or fails if it is larger. */
    Mono<byte[]> bytes(int most, String remedy) {
        return body.asByteArray()
                .collect(ByteArrayOutputStream::new, (all, more) -> {
                    if (more.length > most - all.size()) {
                        throw new Failure("it has more than " + most + " bytes. " + remedy);
                    }
                    all.writeBytes(more);
                })
                .map(ByteArrayOutputStream::toByteArray);
    }
}
