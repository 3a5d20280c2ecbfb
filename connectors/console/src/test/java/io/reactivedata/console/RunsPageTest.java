package io.reactivedata.console;

import static io.reactivedata.expr.Expressions.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.Lineage;
import io.reactivedata.block.Row;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunsPageTest {
    private final Engine engine = Engine.builder().build();
    private final RunsPage page = RunsPage.of(engine, "/ops/runs/");

    @AfterEach
    void closeTheEngine() {
        engine.close();
    }

    private PageResponse get(String path) {
        return page.respond(path).block();
    }

    @Test
    void thePathWithoutItsSlashLeadsToThePageByARelativeAddress() {
        assertThat(get("/ops/runs").status()).isEqualTo(302);
        assertThat(get("/ops/runs").headers()).containsEntry("Location", "./runs/");
        assertThat(get("/ops/runs/").headers()).containsEntry("Content-Type", "text/html; charset=utf-8");
        assertThat(RunsPage.of(engine, "/").respond("/page.js").block().status())
                .isEqualTo(200);
        assertThat(page.serves("/ops/runs-of-others")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "page.js", "api/runs", "missing"})
    void everyResponseCarriesThePolicy(String name) {
        Map<String, String> headers = get("/ops/runs/" + name).headers();

        assertThat(headers.get("Content-Security-Policy"))
                .startsWith("default-src 'none';")
                .doesNotContain("unsafe", "*", "http");
        assertThat(headers).containsEntry("X-Content-Type-Options", "nosniff");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RunsPage.class",
                "../console/page.js",
                "%2e%2e/page.js",
                "/page.js",
                "api/runs/1",
                "api/runs/-1",
                "api/runs/99999999999999999999",
                "api/runs/1/lineage"
            })
    void allElseIsNotFound(String name) {
        assertThat(get("/ops/runs/" + name).status()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "runs", "//runs", "/a/../b", "/runs/**", "/runs\r\nX: y"})
    void aPathThatIsNotPlainIsRefused(String path) {
        assertThatThrownBy(() -> RunsPage.of(engine, path)).hasMessageStartingWith("Cannot serve the page of runs at");
    }

    @Test
    void theLineageOfAnEndedRunIsADownloadThatRunsAgain() {
        Dataset<Row> some = Dataset.range(10).on(engine).filter(col("id").gt(6));
        some.rows().blockLast();
        some.filter(row -> true).rows().blockLast();

        PageResponse download = get("/ops/runs/api/runs/1/lineage");

        assertThat(download.headers()).containsEntry("Content-Disposition", "attachment; filename=\"lineage-1.json\"");
        assertThat(Dataset.fromLineage(Lineage.parse(new String(download.body(), UTF_8)))
                        .count()
                        .block())
                .isEqualTo(3);
        assertThat(get("/ops/runs/api/runs/2/lineage").status()).isEqualTo(404);
    }
}
