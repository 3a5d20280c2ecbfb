package io.reactivedata.http;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.http.HttpFixture.PATIENCE;
import static io.reactivedata.http.HttpFixture.quick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.block.Row;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.csv.Csv;
import io.reactivedata.error.ReadException;
import io.reactivedata.error.WriteException;
import io.reactivedata.files.ByteRange;
import io.reactivedata.files.FileSource;
import io.reactivedata.json.Json;
import io.reactivedata.parquet.Parquet;
import io.reactivedata.test.Connectors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class FileTest {
    @RegisterExtension
    static final HttpFixture HTTP = new HttpFixture();

    private static final int ROWS = 40_000;

    record Wide(long id, long a, long b, String text) {}

    private static Dataset<Wide> rows(int count) {
        return Dataset.range(count).map(Wide.class, row -> {
            long id = (Long) row.get(0);
            Random random = new Random(id);
            return new Wide(
                    id, random.nextLong(), random.nextLong(), new UUID(random.nextLong(), random.nextLong()) + " text");
        });
    }

    private static ServedFile parquet(int count, int groupRows) {
        return ServedFile.of(
                rows(count),
                Parquet.format().writing(sink -> sink.rowGroupRows(groupRows).rowGroupBytes(1 << 30)));
    }

    private static <S extends FileSource<S>> Dataset<Row> read(Function<String, S> format, ServedFile file) {
        String origin = HTTP.serve(file);
        return Dataset.read(format.apply(origin + "/rows").connection("test", quick(origin)));
    }

    private static void assertAllRows(Dataset<Row> read, int count) {
        assertThat(read.as(Wide.class).rows().collectList().block(PATIENCE))
                .isEqualTo(rows(count).rows().collectList().block(PATIENCE));
    }

    @Test
    void theColumnsOfARowGroupComeInOneRequest() {
        ServedFile file = parquet(ROWS, ROWS / 2);

        assertAllRows(read(Parquet::source, file), ROWS);

        // The first byte, the footer, and two row groups.
        assertThat(file.sent).hasSize(4);
    }

    @Test
    void onlyWantedColumnsAndRowGroupsAreFetched() {
        ServedFile file = parquet(ROWS, ROWS / 2);

        assertThat(read(Parquet::source, file)
                        .filter(col("id").ge(ROWS - 5))
                        .select("a")
                        .rows()
                        .count()
                        .block(PATIENCE))
                .isEqualTo(5);

        assertThat(file.bytesSent()).isLessThan(file.content.length / 4);
    }

    @Test
    void aRowGroupLargerThanTheBuffersIsFetchedOnceInPieces() {
        ServedFile file = parquet(200_000, 200_000);

        assertAllRows(read(Parquet::source, file), 200_000);

        assertThat(file.content.length).isGreaterThan(8 << 20);
        assertThat(file.sent).hasSizeLessThan(12).allMatch(range -> range.end() - range.start() <= 8 << 20);
        assertThat(file.bytesSent()).isLessThan(file.content.length + 100_000L);
    }

    @Test
    void compressedTextIsReadInFewRequests() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(ServedFile.of(rows(ROWS), Csv.format()).content);
        }
        ServedFile file = new ServedFile(packed.toByteArray());

        assertAllRows(read(Csv::source, file), ROWS);

        assertThat(file.sent).hasSizeLessThan(30);
    }

    @Test
    void aServerWithoutRangesSendsItsFileOnce() {
        ServedFile file = parquet(ROWS, 5000);
        file.hasRanges = false;

        assertAllRows(read(Parquet::source, file), ROWS);

        assertThat(file.sent).hasSize(1);
    }

    @Test
    void aFileWithoutAVersionIsNotPutTogetherFromRanges() {
        ServedFile file = parquet(ROWS, 5000);
        file.versionHeader = "X-Nothing";

        assertAllRows(read(Parquet::source, file), ROWS);

        assertThat(file.sent).containsExactly(new ByteRange(0, 1), new ByteRange(0, file.content.length));
    }

    @Test
    void aServerMayStopOfferingRangesOrSendShorterOnes() {
        ServedFile file = parquet(5000, 1000);
        Table table = Connectors.open(Parquet.source(HTTP.serve(file) + "/rows"));

        file.longestRange = 20_000;
        assertThat(Connectors.rows(table)).hasSize(5000);
        file.hasRanges = false;
        assertThat(Connectors.rows(table)).hasSize(5000);
    }

    @Test
    void aBrokenResponseGoesOnFromItsLastByte() {
        ServedFile whole = parquet(5000, 5000);
        assertAllRows(read(Parquet::source, whole), 5000);
        ServedFile breaking = new ServedFile(whole.content);
        breaking.breaks.set(Integer.MAX_VALUE);

        assertAllRows(read(Parquet::source, breaking), 5000);

        assertThat(breaking.sent).hasSizeGreaterThan(20);
        assertThat(breaking.bytesSent()).isEqualTo(whole.bytesSent());
    }

    @Test
    void aBrokenDownloadStartsAgainAndIsNeverTakenForWhole() {
        ServedFile file = ServedFile.of(rows(5000), Csv.format());
        file.hasRanges = false;
        file.breaks.set(2);
        Dataset<Row> read = read(Csv::source, file);

        assertAllRows(read, 5000);

        file.breaks.set(3);
        assertThatThrownBy(() -> read.count().block(PATIENCE))
                .isInstanceOf(ReadException.class)
                .hasMessageContaining("tried 3 times");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ETag", "Last-Modified"})
    void aFileThatChangesFailsTheRun(String versionHeader) {
        ServedFile file = parquet(5000, 1000);
        file.versionHeader = versionHeader;
        Table table = Connectors.open(Parquet.source(HTTP.serve(file) + "/rows"));
        assertThat(table.inputVersions().get(0).version()).startsWith(file.version);

        file.version = "\"two\"";

        assertThatThrownBy(() -> Connectors.rows(table))
                .isInstanceOf(ReadException.class)
                .hasMessageContaining("was changed");
        file.hasRanges = false;
        assertThatThrownBy(() -> Connectors.rows(table)).hasMessageContaining("was changed");
    }

    @Test
    void aFileOfNoBytesHasNoRows() {
        assertThat(read(Json::source, new ServedFile(new byte[0])).count().block(PATIENCE))
                .isZero();
    }

    @Test
    void urlsThatDifferOnlyInTheirQueryAreDifferentFiles() {
        String origin = HTTP.serve((request, response) ->
                HttpFixture.send(response, 200, "n\n" + request.uri().length() + "\n"));
        Source both = Csv.source(List.of(origin + "/a b?x=1/k=2", origin + "/a b?x=22/k=3"))
                .fileNameColumn("file");

        List<Row> rows = Dataset.read(both).rows().collectList().block(PATIENCE);

        assertThat(rows).extracting(row -> row.get("n")).containsExactly(14L, 15L);
        assertThat(rows.get(0).schema().names()).containsExactly("n", "file");
        assertThat(rows)
                .extracting(row -> (String) row.get("file"))
                .doesNotHaveDuplicates()
                .noneMatch(name -> name.contains("x="));
    }

    @Test
    void aDownloadHasALimit() {
        ServedFile file = parquet(5000, 5000);
        file.hasRanges = false;
        String origin = HTTP.serve(file);
        Source source = Parquet.source(origin + "/rows")
                .connection("test", quick(origin).maxDownloadBytes(1000));

        assertThatThrownBy(() -> Dataset.read(source).count().block(PATIENCE)).hasMessageContaining("maxDownloadBytes");
    }

    @Test
    void aSilentServerHoldsNoWorkerAndACancelEndsItsRequest() {
        Sinks.Empty<Void> asked = Sinks.empty();
        Sinks.Empty<Void> left = Sinks.empty();
        ServedFile file = parquet(5000, 5000);
        String origin = HTTP.serve((request, response) -> file.sent.size() < 2
                ? file.apply(request, response)
                : Mono.<Void>never().doOnSubscribe(any -> asked.tryEmitEmpty()).doOnCancel(left::tryEmitEmpty));
        try (Engine engine = Engine.builder().threads(1).build()) {
            Source source = Parquet.source(origin + "/rows")
                    .connection("test", quick(origin).timeout(Duration.ofHours(1)));
            Disposable run = Dataset.read(source).on(engine).rows().subscribe();
            asked.asMono().block(PATIENCE);

            assertThat(rows(10).on(engine).rows().count().block(PATIENCE)).isEqualTo(10);

            run.dispose();
            left.asMono().block(PATIENCE);
        }
    }

    @Test
    void filesCannotBeWrittenToAUrl() {
        ServedFile file = new ServedFile(new byte[0]);
        Sink sink = Csv.sink(HTTP.serve(file) + "/out?sig=hunter2");

        assertThatThrownBy(() -> rows(1).write(sink).execute().block(PATIENCE))
                .isInstanceOf(WriteException.class)
                .hasMessageContaining("only be read")
                .hasMessageNotContaining("hunter2");
    }
}
