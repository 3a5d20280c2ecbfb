package io.reactivedata.http;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.http.HttpFixture.PATIENCE;
import static io.reactivedata.http.HttpFixture.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.WriteSummary;
import io.reactivedata.block.Row;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitException;
import io.reactivedata.connector.DataFormat;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.csv.Csv;
import io.reactivedata.error.LineageException;
import io.reactivedata.error.ValueException;
import io.reactivedata.json.Json;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.RoundTrips;
import io.reactivedata.test.SinkContract;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import reactor.core.publisher.Flux;

class HttpSinkTest extends SinkContract {
    @RegisterExtension
    static final HttpFixture HTTP = new HttpFixture();

    /** The key of each request, and the first body that came with each key and was not refused. */
    private final List<String> keys = new CopyOnWriteArrayList<>();

    private final Map<String, String> stored = Collections.synchronizedMap(new LinkedHashMap<>());
    private volatile IntUnaryOperator statusOfRequest = number -> 201;
    private volatile String contentType;

    private final String origin = HTTP.serve((request, response) -> request.receive()
            .aggregate()
            .asString(UTF_8)
            .flatMapMany(body -> {
                String key = request.requestHeaders().get("Idempotency-Key");
                keys.add(key);
                contentType = request.requestHeaders().get("Content-Type");
                int status = statusOfRequest.applyAsInt(keys.size());
                if (status / 100 == 2 || status / 100 == 5) {
                    stored.putIfAbsent(key, body);
                }
                return send(response.header("Location", "/moved"), status, "no such customer");
            }));

    @Override
    protected HttpSink sink() {
        return Http.sink(origin + "/rows")
                .connection("api", HttpFixture.quick(origin))
                .batchRows(300);
    }

    @Override
    protected List<Row> committedRows() {
        return Dataset.decode(
                        Json.arrayFormat(), Flux.fromIterable(stored.values()).map(UTF_8::encode))
                .rows()
                .collectList()
                .block(PATIENCE);
    }

    @Override
    protected Catalog catalog() {
        return Catalog.empty().connection("api", HttpFixture.quick(origin));
    }

    private static WriteSummary post(Dataset<?> rows, Sink sink) {
        return rows.write(sink).execute().block(PATIENCE);
    }

    @Test
    void aBatchWhoseAnswerWasAnErrorIsSentAgainWithItsKey() {
        statusOfRequest = number -> number == 2 ? 503 : 200;

        assertThat(post(Dataset.range(700), sink()).rows()).isEqualTo(700);

        assertThat(keys).hasSize(4);
        assertThat(keys.get(2)).isEqualTo(keys.get(1));
        assertThat(committedRows()).hasSize(700);
    }

    @Test
    void equalBatchesAndSeparateRunsHaveKeysOfTheirOwn() {
        Dataset<Long> same = Dataset.of(Long.class, List.of(1L, 1L));

        post(same, sink().batchRows(1));
        post(same, sink().batchRows(1));

        assertThat(stored).hasSize(4);
    }

    @Test
    void aNamedDeliveryRepeatsItsKeysOnlyForTheSameRows() {
        post(Dataset.range(400), sink().delivery("march"));
        post(Dataset.range(401), sink().delivery("march"));

        assertThat(keys.get(2)).isEqualTo(keys.get(0));
        assertThat(keys.get(3)).isNotEqualTo(keys.get(1));
    }

    @Test
    void aRunThatFailsPostsNothingUnlessTheSinkIsEager() {
        Dataset<Row> failing = Dataset.range(1000, 10).require(col("id").lt(900));

        assertThatThrownBy(() -> post(failing, sink())).isInstanceOf(ValueException.class);
        assertThat(keys).isEmpty();

        assertThatThrownBy(() -> post(failing, sink().eager())).isInstanceOf(ValueException.class);
        assertThat(committedRows()).hasSizeBetween(600, 900);
    }

    @Test
    void aRefusalSaysWhatTheServerHas() {
        statusOfRequest = number -> number == 2 ? 200 : 422;

        CommitException first = catchThrowableOfType(CommitException.class, () -> post(Dataset.range(700), sink()));
        CommitException later = catchThrowableOfType(CommitException.class, () -> post(Dataset.range(700), sink()));

        assertThat(first.aborted()).hasSize(1);
        assertThat(later.unknown()).hasSize(1);
        assertThat(later).hasMessageContainingAll("batch 2", "422", "no such customer", "accepted the 1 before it");
    }

    @Test
    void aRefusalAfterAnUnclearAnswerLeavesTheOutcomeUnknown() {
        statusOfRequest = number -> number == 1 ? 504 : 422;

        assertThat(catchThrowableOfType(CommitException.class, () -> post(Dataset.range(1), sink()))
                        .unknown())
                .hasSize(1);
    }

    @Test
    void onlyARedirectThatKeepsTheBodyIsFollowed() {
        statusOfRequest = number -> number == 1 ? 307 : number == 2 ? 200 : 302;

        post(Dataset.range(1), sink().format(Csv.format()));

        assertThat(stored.values()).containsExactly("id\n0\n");
        assertThat(contentType).startsWith("text/csv");
        assertThatThrownBy(() -> post(Dataset.range(1), sink())).hasMessageContaining("302");
    }

    @Test
    void aResumedWriteGoesOnWithTheKeysOfItsJob() {
        WriteContext job = Connectors.writeContext(sample().schema());
        List<WriteResult> parts =
                Connectors.stage(sink().eager().resume(job, List.of()).block(), sample());

        Connectors.stage(sink().eager().resume(job, parts.subList(0, 1)).block(), sample().slice(300, 700));

        assertThat(keys).hasSize(7);
        assertThat(committedRows()).hasSize(1000);
        assertThatThrownBy(() -> sink().resume(job, List.of()).block()).hasMessageContaining("eager()");
    }

    @Test
    void everyOptionSurvivesLineage() {
        HttpConnection connection = HttpFixture.quick(origin);
        DataFormat verbatim = Csv.format().verbatim();
        Catalog catalog = Catalog.empty().connection("api", connection).connection("plain", verbatim);
        HttpSink set = sink().connection("api", connection)
                .batchBytes(9)
                .keyHeader("X-Request")
                .delivery("march")
                .eager();

        for (Sink sink : List.of(set, set.format(Json.linesFormat()), set.format("plain", verbatim))) {
            assertThat(RoundTrips.of(sink, catalog)).usingRecursiveComparison().isEqualTo(sink);
        }
        assertThatThrownBy(() -> set.format(verbatim).describe()).isInstanceOf(LineageException.class);
    }
}
