package io.reactivedata.console;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.reactivedata.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/** Serves the page of an engine at {@code /ops/runs} on loopback, with the JDK's own server. */
final class PageServer implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final RunsPage page;

    PageServer(Engine engine) throws IOException {
        page = RunsPage.of(engine, "/ops/runs");
        server.createContext("/", this::answer);
        server.start();
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/ops/runs");
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            PageResponse response = requireNonNull(
                    page.respond(exchange.getRequestURI().getRawPath()).block());
            response.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(response.status(), 0);
            exchange.getResponseBody().write(response.body());
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
