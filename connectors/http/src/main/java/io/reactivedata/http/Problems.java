package io.reactivedata.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.reactivedata.error.BadInputException;
import io.reactivedata.error.RowFault;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;
import reactor.util.Logger;
import reactor.util.Loggers;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Answers a failed request with a problem detail (RFC 9457). A failure of our own is logged, and the client told nothing of it. */
final class Problems {
    private static final Logger LOG = Loggers.getLogger(Problems.class);
    private static final JsonFactory JSON = new JsonFactory();
    private static final int MOST_CAUSES = 20;

    private Problems() {}

    /** @param inputIsClients whether bad input can only have come with the request */
    static Mono<Void> send(Throwable error, boolean inputIsClients, HttpServerResponse response) {
        for (Throwable cause : causes(error)) {
            if (cause instanceof StatusException stated) {
                return send(
                        stated.status(), new RowFault(null, null, null, String.valueOf(stated.getMessage())), response);
            }
            if (inputIsClients && cause instanceof BadInputException bad) {
                return send(400, bad.fault(), response);
            }
        }
        LOG.error("Cannot answer " + response.method() + " " + response.fullPath(), error);
        return send(500, new RowFault(null, null, null, "The server could not complete the request"), response);
    }

    private static List<Throwable> causes(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .toList();
    }

    private static Mono<Void> send(int code, RowFault fault, HttpServerResponse response) {
        HttpResponseStatus status = HttpResponseStatus.valueOf(code);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), body)) {
            json.writeStartObject()
                    .writeStringProperty("title", status.reasonPhrase())
                    .writeNumberProperty("status", code)
                    .writeStringProperty("detail", fault.reason());
            if (fault.line() != null) {
                json.writeNumberProperty("line", fault.line());
            }
            if (fault.column() != null) {
                json.writeStringProperty("column", fault.column());
            }
            json.writeEndObject();
        }
        return response.status(status)
                .header(HttpHeaderNames.CONTENT_TYPE, "application/problem+json")
                .sendByteArray(Mono.just(body.toByteArray()))
                .then();
    }
}
