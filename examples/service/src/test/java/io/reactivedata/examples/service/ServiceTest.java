package io.reactivedata.examples.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

class ServiceTest {
    private static final String HEADER = "id,day,city,km\n";

    private static ConfigurableApplicationContext service;

    @BeforeAll
    static void start() {
        service = SpringApplication.run(Service.class, "--server.port=0", "--samples=100");
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + service.getEnvironment().getProperty("local.server.port") + path));
    }

    private static String send(HttpRequest.Builder request) throws Exception {
        return HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    private static String upload(String rows) throws Exception {
        return send(request("/trips")
                .header("Content-Type", "text/csv")
                .POST(HttpRequest.BodyPublishers.ofString(HEADER + rows)));
    }

    private static String export(String query) throws Exception {
        return send(request("/trips" + query).header("Accept", "text/csv"));
    }

    @Test
    void anUploadComesBackInAFilteredExport() throws Exception {
        assertThat(upload("1,2025-03-01,Chur,2.5\n2,2025-03-02,Chur,9.5\n")).contains("\"rows\":2");

        assertThat(export("?city=Chur&minKm=3")).isEqualTo(HEADER + "2,2025-03-02,Chur,9.5\n");
        assertThat(export("").lines()).hasSize(1 + 100 + 2);
    }

    @Test
    void servesThePageOfRuns() throws Exception {
        assertThat(send(request("/runs/"))).contains("<title>Runs");
    }

    @Test
    void oneBadRowKeepsAllOut() throws Exception {
        assertThat(upload("1,2025-03-01,Sion,2\n2,someday,Sion,9\n")).contains("\"line\":3", "\"column\":\"day\"");

        assertThat(export("?city=Sion")).isEqualTo(HEADER);
    }
}
