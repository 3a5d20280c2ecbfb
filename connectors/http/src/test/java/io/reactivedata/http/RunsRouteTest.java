package io.reactivedata.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.block.Row;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import reactor.netty.http.server.HttpServer;

class RunsRouteTest {
    @RegisterExtension
    static final HttpFixture HTTP = new HttpFixture();

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();

    private HttpResponse<String> get(int port, String path) throws IOException, InterruptedException {
        return client.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    @Test
    void servesThePageAndTheRunsOfTheRoutesBesideIt() throws Exception {
        try (Engine engine = Engine.builder().build()) {
            Dataset<Row> ids = Dataset.range(7).on(engine);
            int port = HTTP.bind(HttpServer.create()
                    .route(routes ->
                            RunsRoute.of(engine, "/runs").addTo(routes).get("/runs.csv", DatasetHandler.of(ids))));
            assertThat(get(port, "/runs.csv").statusCode()).isEqualTo(200);

            HttpResponse<String> page = get(port, "/runs?from=menu");

            assertThat(page.uri().getPath()).isEqualTo("/runs/");
            assertThat(page.body()).startsWith("<!doctype html>");
            assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .startsWith("default-src 'none'");
            assertThat(get(port, "/runs/api/runs").body()).contains("\"rowsRead\":7");
            assertThat(get(port, "/runs/api/runs/1/lineage").body())
                    .isEqualTo(ids.lineage().toJson());
            assertThat(get(port, "/runs/missing").statusCode()).isEqualTo(404);
        }
    }
}
