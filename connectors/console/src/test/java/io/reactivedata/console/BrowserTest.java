package io.reactivedata.console;

import static io.reactivedata.console.Browser.eventually;
import static io.reactivedata.expr.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.Job;
import io.reactivedata.Runs;
import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.csv.Csv;
import io.reactivedata.monitor.OperatorStats;
import java.io.IOException;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@EnabledIf(value = "hasBrowser", disabledReason = "There is no chromium, chromium-browser or google-chrome on the PATH")
class BrowserTest {
    private static Browser browser;

    private final Engine engine = Engine.builder()
            .threads(2)
            .blockRows(100)
            .memoryBudget(64 << 20)
            .readRetries(1, Duration.ZERO)
            .build();
    private PageServer server;

    @TempDir
    Path folder;

    static boolean hasBrowser() {
        return Browser.installed().isPresent();
    }

    @BeforeAll
    static void startTheBrowser(@TempDir Path profile) throws IOException {
        browser = new Browser(Browser.installed().orElseThrow(), profile);
    }

    @AfterAll
    static void endTheBrowser() {
        browser.close();
    }

    @BeforeEach
    void serveThePage() throws IOException {
        server = new PageServer(engine);
    }

    @AfterEach
    void thePageLoadedOnlyItsOwnFilesAndNothingWentWrong() {
        try {
            assertThat(browser.complaints()).isEmpty();
            assertThat(browser.texts("#notice")).containsExactly("");
            assertThat(browser.requestedUrls())
                    .isNotEmpty()
                    .allMatch(url -> url.startsWith(server.address().toString()));
        } finally {
            browser.leave();
            server.close();
            engine.close(Duration.ZERO);
        }
    }

    private static void shows(String selector, String... texts) {
        eventually(() -> assertThat(browser.texts(selector)).containsExactly(texts));
    }

    @Test
    void followsARunThatStallsAndThenFinishes() {
        browser.open(server.address());
        shows("main", "Nothing has run yet.");
        BaseSubscriber<Block> stalling = new BaseSubscriber<>() {
            @Override
            protected void hookOnSubscribe(Subscription subscription) {
                request(1);
            }
        };

        Dataset.range(10_000, 100)
                .on(engine)
                .filter(col("id").lt(9_000))
                .blocks()
                .contextWrite(Runs.named("export"))
                .subscribe(stalling);

        shows("#head .name, #head .badge", "export", "running");
        shows(".operator .held", "held 100%", "held 100%");
        shows(".operator .rate", "0/s", "0/s");
        assertThat(browser.texts("#memory h3").get(0)).endsWith("of 64.0 MiB");
        assertThat(browser.texts("#memory li")).isNotEmpty().allMatch(holder -> holder.startsWith("Run 1"));
        assertThat(browser.texts("#tasks td .badge")).contains("waiting", "finished");

        stalling.requestUnbounded();

        shows("#head .badge", "finished");
        shows(".operator .rows", "10,000", "9,000");
        shows("#memory li");
    }

    @Test
    void drawsForksAndJoinsWithoutOverlapAndOffersWritesAndLineage() throws IOException {
        Dataset<Row> ids = Dataset.range(1_000).on(engine);
        Job job = Job.of(
                ids.join(ids.filter(col("id").lt(10)).distinct(), "id")
                        .write(Csv.sink(folder.resolve("few").toString())),
                ids.union(Dataset.range(5)).write(Csv.sink(folder.resolve("all").toString())));
        job.execute().block();
        List<OperatorStats> operators = engine.runs().get(0).operators();

        browser.open(server.address());

        shows("#writes .badge", "committed", "committed");
        assertThat(browser.texts(".write > p.small"))
                .satisfiesExactly(
                        few -> assertThat(few).startsWith("10 rows"),
                        all -> assertThat(all).startsWith("1,005 rows"));
        assertThat(browser.texts("#writes td.wide")).hasSize(2).allMatch(part -> part.matches("part-[^/]*\\.csv"));
        assertThat(browser.texts(".operator h4 b"))
                .isEqualTo(operators.stream().map(OperatorStats::name).toList());
        operators.forEach(operator -> operator.inputs()
                .forEach(input -> assertThat(browser.texts("[data-edge='" + input + "-" + operator.id() + "']"))
                        .hasSize(1)));
        assertThat(browser.evaluate("""
                [...document.querySelectorAll('.operator')].map(box => box.getBoundingClientRect()).every((a, i, all) =>
                  all.slice(0, i).every(b => a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom))
                """).asBoolean()).as("no two boxes overlap").isTrue();
        assertThat(browser.evaluate("fetch(document.querySelector('a[download]').href).then(answer => answer.text())")
                        .asString())
                .isEqualTo(job.lineage().toJson());
        Files.write(Path.of("target", "page.png"), browser.screenshot());
    }

    @Test
    void showsTheSecondAttemptOfATaskInTheRunThatIsClicked() {
        Dataset.read(new FlakySource()).on(engine).rows().blockLast();
        Dataset.range(1).on(engine).rows().blockLast();
        browser.open(server.address());
        shows("nav a[aria-current] p > .muted", "2");

        browser.evaluate("document.querySelector('nav a[href=\"#1\"]').click()");

        shows("[data-task='0-0'] :is(.badge, .attempt)", "finished", "2");
        assertThat(browser.texts("[data-task='0-0'] .wide").get(0)).matches("#0 BrowserTest.java:\\d+");
        assertThat(browser.texts(".cause").get(0)).contains("Connection reset");
    }

    @Test
    void markupInNamesColumnsPathsAndErrorsStaysText() throws IOException {
        String markup = "\"'><img src=x onerror=window.ran=1><marquee>&amp;";
        String script = "</pre></script><script>window.ran=1</script>\u2028";
        Path input = Files.writeString(folder.resolve(markup + ".csv"), "a\n1\n");
        Dataset<Row> rows =
                Dataset.read(Csv.source(input.toString())).on(engine).withColumn(markup, col("a").plus(1));
        rows.write(Csv.sink(folder.resolve(markup).toString()))
                .execute()
                .contextWrite(Runs.named(markup))
                .block();
        rows.filter(row -> {
                    throw new IOException(script);
                })
                .rows()
                .onErrorComplete()
                .blockLast();

        browser.open(server.address());
        shows("#head .badge", "failed");
        assertThat(browser.texts(".failure, .cause")).hasSize(2).allMatch(text -> text.contains(script));
        assertThat(browser.texts("main :is(img, script, marquee)")).isEmpty();
        browser.evaluate("location.hash = '#1'");
        shows("#head .name", markup);

        assertThat(browser.texts(".operator .code, .write > p .code"))
                .hasSize(4)
                .allMatch(text -> text.contains(markup));
        assertThat(browser.evaluate("document.querySelector('#writes td .code').title")
                        .asString())
                .contains(markup);
        assertThat(browser.texts(":is(main, aside) :is(img, script, marquee, [onerror])"))
                .isEmpty();
        assertThat(browser.evaluate("'ran' in window").asBoolean()).isFalse();
    }

    /** One row, which can be read only at the second attempt. */
    private static final class FlakySource implements Source, Table, ReadTask {
        private static final long serialVersionUID = 1;

        private final AtomicBoolean failed = new AtomicBoolean();

        @Override
        public Mono<Table> open(OpenRequest request) {
            return Mono.just(this);
        }

        @Override
        public Schema schema() {
            return Schema.of("id", DataType.LONG);
        }

        @Override
        public Mono<List<ReadTask>> scan(ScanRequest request) {
            return Mono.just(List.of(this));
        }

        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.exactly(1, Long.BYTES);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return failed.getAndSet(true)
                    ? Flux.just(Block.ofRows(schema(), List.of(Row.of(schema(), 1L))))
                    : Flux.error(new SocketException("Connection reset"));
        }
    }
}
