package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.Row;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.function.FunctionName;
import io.reactivedata.internal.lineage.PlanWriter;
import io.reactivedata.internal.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

/** Moving and restricting paths, and keeping secrets out, with a connector that is nothing but its path. */
class LineagePathsTest extends LineageFixture {
    private final Catalog places = catalog.source("place", options -> new Place(options.path("path")))
            .sink("place", options -> new Place(options.path("path")));

    private record Place(String path) implements Source, Sink {
        @Override
        public Mono<Table> open(OpenRequest request) {
            return Mono.error(new AssertionError("Loading does no I/O"));
        }

        @Override
        public Mono<Transaction> begin(WriteContext context) {
            return Mono.error(new AssertionError("Loading does no I/O"));
        }

        @Override
        public Description describe() {
            return Description.of("place").with("path", path);
        }

        @Override
        public String toString() {
            return path;
        }
    }

    private static String read(String path, Catalog catalog) {
        Dataset<Row> loaded = Dataset.fromLineage(Dataset.read(new Place(path)).lineage(), catalog);
        return ((Plan.Read) loaded.plan()).source().toString();
    }

    private static void write(String path, Catalog catalog) {
        Job.fromLineage(Job.of(Dataset.range(1).write(new Place(path))).lineage(), catalog);
    }

    @Test
    void aMoveChangesWholeNamesByTheLongestPrefix() {
        Catalog moving = places.movePaths("/in", "s3://bucket/raw/")
                .movePaths("/in/old/", "archive")
                .movePaths("https://Example.test/v1", "https://example.test/v2");

        assertThat(read("/in/*.csv", moving)).isEqualTo("s3://bucket/raw/*.csv");
        assertThat(read("/in", moving)).isEqualTo("s3://bucket/raw");
        assertThat(read("file:///in/./a//b/", moving)).isEqualTo("s3://bucket/raw/a/b/");
        assertThat(read("/in/old/a", moving)).isEqualTo("archive/a");
        assertThat(read("/inbox/a", moving)).isEqualTo("/inbox/a");
        assertThat(read("https://example.test/v1?page=2", moving)).isEqualTo("https://example.test/v2?page=2");
    }

    @Test
    void aMoveDoesNotDropTheEndOfAUri() {
        assertRefused(() -> read("file:///in/report#1.csv", places.movePaths("/in", "/x")), "a fragment");
    }

    @Test
    void aRelativePathMovesByEitherSpelling() {
        assertThat(read("landing/a", places.movePaths("./landing", "/lake"))).isEqualTo("/lake/a");
        assertThat(read(
                        "landing/a",
                        places.movePaths(Path.of("").toAbsolutePath().toString(), "/lake")))
                .isEqualTo("/lake/landing/a");
        assertThat(read("/in", places.movePaths("/in", "/"))).isEqualTo("/");
    }

    @Test
    void onlyPathsBelowAnAllowedPrefixLoad() {
        Catalog strict =
                places.allowReading("/data/in/").allowReading("s3://bucket/in").allowReading("https://example.test");

        for (String path : List.of(
                "/data/in",
                "/data/in/**/*.{csv,tsv}",
                "/data/./in//a..b",
                "FILE:///data/in/a%20b",
                "S3://bucket/in/a",
                "https://example.test/a?b=c")) {
            assertThat(read(path, strict)).isEqualTo(path);
        }
        for (String path : List.of(
                "/data",
                "/data/inbox",
                "/data/in*",
                "/data/in?/a",
                "/data/{in,out}/a",
                "data/in",
                "file:///data/out",
                "s3://bucket/inbox",
                "s3://bucket/in?x/a",
                "s3://bucket2/in",
                "http://example.test/a",
                "https://example.test.other.test/",
                "https://example.test:8443/")) {
            assertRefused(
                    () -> read(path, strict), path, "only below [/data/in, https://example.test, s3://bucket/in]");
        }
        for (String path : List.of(
                "/data/in/../out",
                "/data/in/..",
                "/data/in/{..,a}/out",
                "file:///data/in/%2e%2E/out",
                "s3://bucket/in/../x",
                "https://example.test/a/.%2e%2fb")) {
            assertRefused(() -> read(path, strict), "allows no '..'");
        }
    }

    @Test
    void readingDoesNotAllowWritingNotEvenOfRejects() {
        Catalog strict = places.allowReading("/in").allowWriting("/out");

        write("/out/a", strict);
        assertThat(read("/out/a", strict)).isEqualTo("/out/a");
        assertRefused(() -> write("/in/a", strict), "write to /in/a", "[/out]");
        assertRefused(() -> write("/out/a", places.allowReading("/in")), "write to /out/a");
        assertRefused(
                () -> Dataset.fromLineage(
                        Dataset.range(1)
                                .onBadRows(Rejects.to(new Place("/in/bad")))
                                .lineage(),
                        strict),
                "write to /in/bad");
    }

    @Test
    void aRestrictionJudgesThePathAfterItsMove() {
        Catalog strict = places.allowReading("/new").movePaths("/old", "/new").movePaths("/new/private", "/private");

        assertThat(read("/old/a", strict)).isEqualTo("/new/a");
        assertRefused(() -> read("/new/private/a", strict), "read /private/a");
        assertRefused(() -> read("/old/../private", strict), "'..'");
    }

    @Test
    void onlyAllowedConnectorsLoad() {
        write("/a", places.allowConnectors("place").allowConnectors("range"));

        assertRefused(() -> write("/a", places.allowConnectors("range", "csv")), "connector 'place'", "[csv, range]");
    }

    @Test
    void aUrlWithASecretIsRefusedAndNeverShown() {
        for (String url : List.of(
                "https://me:hunter2@example.test/a",
                "https://hunter2@example.test",
                "s3://id:hunter2/more@bucket/a",
                "https://example.test/a?X-Amz-Signature=hunter2&x=1",
                "https://example.test/a?sv=1&sig=hunter2",
                "https://example.test/?api_key=hunter2",
                "https://example.test/#access_token=hunter2",
                "jdbc:sqlserver://example.test;password=hunter2")) {
            Dataset<Row> plan = Dataset.read(new Place(url));

            assertThatThrownBy(plan::lineage)
                    .hasMessageContainingAll("secret", "NamedConnection")
                    .hasMessageNotContaining("hunter2");
            assertThat(PlanWriter.fingerprints(List.of(plan.plan())).toString())
                    .contains("***")
                    .doesNotContain("hunter2");
        }
        assertRefused(
                Dataset.range(1)
                        .filter(FunctionName.named("f")
                                .with("headers", Map.of("Authorization", "Basic x"))
                                .predicate(row -> true))::lineage,
                "'Authorization'");
    }

    @Test
    void anOrdinaryUrlIsNoSecret() {
        for (String url : List.of(
                "https://example.test:8443/users/@me?author=a@b.test&monkey=1",
                "s3://bucket/key=1/a@2x.png",
                "/in/token=1")) {
            assertThat(read(url, places)).isEqualTo(url);
        }
    }

    @Test
    void spaceAroundAPathIsRefusedUnderARestriction() {
        Catalog strict = places.allowWriting(".").allowReading("https://example.test/open");

        assertRefused(() -> write(" https://example.test/x", strict), "no space around");
        assertRefused(() -> read("https://example.test/open/.. ", strict), "no space around");
    }
}
