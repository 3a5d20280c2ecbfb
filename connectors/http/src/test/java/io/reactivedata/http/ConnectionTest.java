package io.reactivedata.http;

import static io.reactivedata.http.HttpFixture.PATIENCE;
import static io.reactivedata.http.HttpFixture.quick;
import static io.reactivedata.http.HttpFixture.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.Lineage;
import io.reactivedata.csv.Csv;
import io.reactivedata.error.DataException;
import io.reactivedata.error.ReadException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;
import reactor.test.StepVerifier;
import reactor.util.context.Context;

class ConnectionTest {
    @RegisterExtension
    static final HttpFixture HTTP = new HttpFixture();

    private static final String SECRET = "hunter2";

    private final AtomicInteger requests = new AtomicInteger();

    private static Mono<Long> count(String url, HttpConnection connection) {
        return Dataset.read(Csv.source(url).connection("test", connection)).count();
    }

    private static Throwable failureOf(Mono<?> run) {
        return catchThrowableOfType(DataException.class, () -> run.block(PATIENCE));
    }

    private static String shown(HttpServerRequest request) {
        return request.uri() + " " + request.requestHeaders().entries();
    }

    @Test
    void credentialsGoOnlyToTheirOrigin() {
        List<String> own = new CopyOnWriteArrayList<>();
        List<String> foreign = new CopyOnWriteArrayList<>();
        String other = HTTP.serve((request, response) -> {
            foreign.add(shown(request));
            return send(response, 200, "n\n1\n");
        });
        String origin = HTTP.serve((request, response) -> {
            own.add(shown(request));
            return response.sendRedirect(request.uri().startsWith("/first") ? "second" : other + "/third");
        });
        HttpConnection connection = quick(origin)
                .basicAuth("ann", SECRET)
                .header("X-Key", SECRET)
                .parameter("key", SECRET)
                .client(client -> client.headers(headers -> headers.set("X-Set-Up", SECRET)));

        assertThat(count(origin + "/first", connection).block(PATIENCE)).isOne();

        assertThat(own)
                .hasSize(2)
                .allSatisfy(seen ->
                        assertThat(seen).contains("Basic YW5uOmh1bnRlcjI=", "x-key=" + SECRET, "?key=" + SECRET));
        assertThat(foreign).singleElement().asString().contains("Range").doesNotContain(SECRET, "Basic");
        assertThat(failureOf(count(other + "/third", connection))).hasMessageContaining("that origin alone");
        assertThat(foreign).hasSize(1);
    }

    @Test
    void aHeaderIsAskedForEachRequestWithTheContextOfTheRun() {
        List<String> tokens = new CopyOnWriteArrayList<>();
        String origin = HTTP.serve((request, response) -> {
            tokens.add(request.requestHeaders().get("Authorization"));
            return send(response, tokens.size() == 1 ? 503 : 200, "n\n1\n");
        });
        AtomicInteger issued = new AtomicInteger();
        HttpConnection connection = quick(origin)
                .header(
                        "Authorization",
                        () -> Mono.deferContextual(
                                run -> Mono.just(run.<String>get("user") + issued.incrementAndGet())));

        count(origin + "/rows", connection)
                .contextWrite(Context.of("user", "ann"))
                .block(PATIENCE);

        assertThat(tokens).containsExactly("ann1", "ann2");
    }

    @Test
    void redirectsMustEndAndStayOnTheWeb() {
        String origin = HTTP.serve((request, response) ->
                response.sendRedirect(request.uri().equals("/loop") ? "/loop" : "file:///rows.csv"));

        assertThat(failureOf(count(origin + "/loop", quick(origin))))
                .hasMessageContaining("maxRedirects allows, which is 5");
        assertThat(failureOf(count(origin + "/away", quick(origin))))
                .hasMessageContaining("not a plain http or https URL");
    }

    @Test
    void theEngineDoesNotRepeatTheRetries() {
        String origin = HTTP.serve((request, response) -> {
            requests.incrementAndGet();
            return response.withConnection(Connection::dispose).then();
        });

        assertThat(failureOf(count(origin + "/rows", quick(origin))))
                .isInstanceOf(ReadException.class)
                .hasMessageContaining("tried 3 times");
        assertThat(requests).hasValue(3);
    }

    @Test
    void aRefusalIsNotRetried() {
        String origin = HTTP.serve((request, response) -> send(response, 404, "" + requests.incrementAndGet()));

        assertThat(failureOf(count(origin + "/*.csv", quick(origin))))
                .hasMessageContainingAll(origin + "/*.csv", "404 Not Found");
        assertThat(requests).hasValue(1);
    }

    @Test
    void silenceTimesOut() {
        String origin = HTTP.serve((request, response) -> Mono.never());
        HttpConnection impatient = quick(origin).timeout(Duration.ofMillis(50));

        assertThat(failureOf(count(origin + "/rows", impatient))).hasMessageContainingAll("50 ms", "tried 3 times");
    }

    @Test
    void aRetryAfterThatIsTooLongIsNotCutShort() {
        String origin = HTTP.serve((request, response) ->
                send(response.header("Retry-After", "3600"), 429, "" + requests.incrementAndGet()));

        assertThat(failureOf(count(origin + "/rows", quick(origin))))
                .hasMessageContainingAll("429", "3600 s", "maxPause");
        assertThat(requests).hasValue(1);
    }

    @Test
    void aRetryWaitsAsLongAsTheServerAsks() {
        Instant now = Instant.parse("2026-03-01T10:00:00Z");
        Duration asked = Retries.retryAfter("Sun, 01 Mar 2026 10:00:40 GMT", now);
        Mono<Integer> attempt = Mono.fromSupplier(requests::incrementAndGet)
                .filter(number -> number > 1)
                .switchIfEmpty(Mono.error(new Failure("busy", Failure.Kind.PASSING, asked, null)));

        StepVerifier.withVirtualTime(() -> new Retries(1, Duration.ofMillis(1), Duration.ofMinutes(1)).around(attempt))
                .expectSubscription()
                .expectNoEvent(Duration.ofSeconds(40))
                .expectNext(2)
                .expectComplete()
                .verify(PATIENCE);
        assertThat(Retries.retryAfter("soon", now)).isZero();
    }

    @Test
    void secretsAppearInNoErrorOrPlan() {
        String origin = HTTP.serve((request, response) -> request.uri().startsWith("/bad")
                ? send(response, 200, "a,b\n1,2\n1,2\n1,2,3,4\n")
                : send(response, 400, "I dislike " + shown(request)));
        HttpConnection connection = quick(origin).bearerToken(SECRET + "a").parameter("key", SECRET + "b");
        String url = origin + "/rows?code=" + SECRET + "c";

        List<Throwable> errors = List.of(
                failureOf(count(url, connection)),
                failureOf(count(origin + "/bad?code=" + SECRET, connection)),
                failureOf(count(url + "%", connection)),
                failureOf(count(url.replace("//", "//ann:" + SECRET + "@"), connection)),
                failureOf(Dataset.read(Http.pages(url).connection("test", connection))
                        .count()),
                failureOf(Dataset.range(1)
                        .write(Http.sink(url).connection("test", connection))
                        .execute()),
                catchThrowableOfType(
                        IllegalArgumentException.class, () -> connection.bearerToken(SECRET + "\r\nX: y")));

        assertThat(errors.get(0)).hasMessageContaining("I dislike");
        assertThat(errors).extracting(HttpFixture::logged).noneMatch(log -> log.contains(SECRET));
        assertThat(List.of(connection, Csv.source(url), Http.pages(url), Http.sink(url))
                        .toString())
                .doesNotContain(SECRET);
    }

    @Test
    void lineageHoldsOnlyTheNameOfAConnection() {
        String origin = HTTP.serve((request, response) ->
                send(response, request.requestHeaders().contains("Authorization") ? 200 : 401, "n\n1\n"));
        HttpConnection connection = quick(origin).bearerToken(SECRET);

        String json = Dataset.read(Csv.source(origin + "/rows").connection("lake", connection))
                .lineage()
                .toJson();

        assertThat(json).contains("lake").doesNotContain(SECRET);
        assertThat(Dataset.fromLineage(Lineage.parse(json), Catalog.empty().connection("lake", connection))
                        .count()
                        .block(PATIENCE))
                .isOne();
    }
}
