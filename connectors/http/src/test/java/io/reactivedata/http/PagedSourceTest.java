package io.reactivedata.http;

import static io.reactivedata.http.HttpFixture.PATIENCE;
import static io.reactivedata.http.HttpFixture.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Source;
import io.reactivedata.error.ReadException;
import io.reactivedata.json.Json;
import io.reactivedata.test.Connectors;
import io.reactivedata.test.RoundTrips;
import io.reactivedata.test.SourceContract;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import reactor.netty.http.server.HttpServer;

class PagedSourceTest extends SourceContract {
    @RegisterExtension
    static final HttpFixture HTTP = new HttpFixture();

    private final List<String> asked = new CopyOnWriteArrayList<>();

    @Override
    protected Source sourceOf(Block rows) {
        List<String> lines = new String(
                        ServedFile.of(Dataset.of(rows.schema(), Connectors.rows(List.of(rows))), Json.linesFormat())
                                .content,
                        UTF_8)
                .lines()
                .toList();
        return Http.pages(HTTP.serve((request, response) -> {
                    int offset = Integer.parseInt(new QueryStringDecoder(request.uri())
                            .parameters()
                            .get("from")
                            .get(0));
                    return send(
                            response,
                            200,
                            lines.subList(offset, Math.min(lines.size(), offset + 170))
                                    .toString());
                }))
                .byOffset("from");
    }

    /** Serves pages in turn, whatever is asked. What precedes a bar is the page's Link header. */
    private PagedSource pages(String... pages) {
        return Http.pages(HTTP.serve((request, response) -> {
                    asked.add(request.uri());
                    String[] parts = pages[Math.min(asked.size(), pages.length) - 1]
                            .replace('\'', '"')
                            .split("\\|", -1);
                    return send(
                            parts.length > 1 ? response.header("Link", parts[0]) : response,
                            200,
                            parts[parts.length - 1]);
                })
                + "/api/rows?size=2");
    }

    private static List<Object> ids(Source source) {
        return Dataset.read(source)
                .rows()
                .<Object>map(row -> row.get("id"))
                .collectList()
                .block(PATIENCE);
    }

    @Test
    void followsLinkHeaders() {
        Source source = pages(
                "</first>; title='a, b; rel=next'; rel=first, <?after=1,2>; rel='last NEXT'|[{'id':1},{'id':2}]",
                "<more>;rel=next|[]",
                "</first>; rel=prev|[{'id':3}]");

        assertThat(ids(source)).containsExactly(1L, 2L, 3L);
        assertThat(asked).containsExactly("/api/rows?size=2", "/api/rows?after=1,2", "/api/more");
    }

    @Test
    void sendsACursorAsText() {
        Source source = pages(
                        "{'data':{'rows':[{'id':1}]},'a/b':{'next':'x&y=z +/'}}",
                        "{'a/b':{'next':12345678901234567890},'data':{'rows':null}}",
                        "{'data':{'rows':[{'id':2}]},'a/b':{'next':null}}")
                .rowsAt("/data/rows")
                .byCursor("/a~1b/next", "after");

        assertThat(ids(source)).containsExactly(1L, 2L);
        assertThat(asked)
                .endsWith("/api/rows?size=2&after=x%26y%3Dz%20%2B%2F", "/api/rows?size=2&after=12345678901234567890");
    }

    @Test
    void aPointerIntoTheRowsIsNotTakenForTheLastPage() {
        PagedSource wrapped = pages("{'data':[{'id':1},{'id':2}]}").rowsAt("/data");

        assertThatThrownBy(() -> ids(wrapped.byCursor("/data/1/id", "after")))
                .hasMessageContaining("/data/1/id points into its rows");
        assertThatThrownBy(() -> ids(pages("[{'id':1,'next':'/more'}]").byNextUrl("/0/next")))
                .hasMessageContaining("/0/next points into its rows");
    }

    @Test
    void followsAUrlInTheBody() {
        Source source = pages("{'rows':[{'id':1}],'next':'/two?p[n]=2'}", "{}")
                .rowsAt("/rows")
                .byNextUrl("/next")
                .allowMissingRows();

        assertThat(ids(source)).containsExactly(1L);
        assertThat(asked).endsWith("/two?p[n]=2");
    }

    @Test
    void countsPagesPastAShortOne() {
        assertThat(ids(pages("[{'id':1}]", "[{'id':2},{'id':3}]", "[]").byPageNumber("page", 1)))
                .hasSize(3);
        assertThat(asked)
                .extracting(uri -> uri.substring(uri.indexOf('&')))
                .containsExactly("&page=1", "&page=2", "&page=3");
    }

    @Test
    void stopsWhereAPageSaysSo() {
        Source source = pages("{'r':[{'id':1}],'more':true}", "{'r':[{'id':2}],'more':false}")
                .rowsAt("/r")
                .byOffset("at")
                .hasMoreAt("/more");

        assertThat(ids(source)).containsExactly(1L, 2L);
        assertThat(asked).hasSize(2);
    }

    @Test
    void valuesKeepEveryDigitHoweverAPageIsLaidOut() {
        Source source = pages("\uFEFF[\r\n {'id':\n 0.10000000000000000001,\n 's': {'t': ['\\n}']}\n }\n]")
                .columnType("id", DataType.decimal(30, 20));

        assertThat(ids(source)).containsExactly(new BigDecimal("0.10000000000000000001"));
    }

    @Test
    void aLimitFetchesNoPageThatItDoesNotNeed() {
        Source source = pages("[{'id':1},{'id':2}]", "[{'id':3},{'id':4}]")
                .byOffset("at")
                .schema(Schema.of("id", DataType.LONG));

        assertThat(Dataset.read(source).schema().block(PATIENCE).names()).containsExactly("id");
        assertThat(Dataset.read(source).limit(3).rows().count().block(PATIENCE)).isEqualTo(3);
        assertThat(asked).hasSize(2);
    }

    @Test
    void aKeyThatTheSampleLackedIsNotDropped() {
        Source source = pages("[{'id':1}]", "[{'id':2},{'id':3,'late':1}]", "[]")
                .byOffset("at")
                .samplePages(1);

        assertThatThrownBy(() -> ids(source)).hasMessageContainingAll("page 2, line 2", "'late'", "columnType");
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {'rows':[{'id':1}]}              ; same rows as the page before
            {'error':'sorry'}                ; nothing at /rows
            {'rows':{'id':1}}                ; no array at /rows
            {'rows':[1]}                     ; row 1 is not an object
            {'rows':[{'id':1}]               ; cut short
            {'rows':[]} {'rows':[{'id':1}]}  ; more than one JSON value
            <html>                           ; not JSON
            """)
    void aPageThatMakesNoSenseIsNeverTakenForTheLast(String page, String complaint) {
        Source source = pages(page).rowsAt("/rows").byPageNumber("page", 0);

        assertThatThrownBy(() -> ids(source)).isInstanceOf(ReadException.class).hasMessageContaining(complaint);
    }

    @Test
    void linksThatGoRoundAreAnError() {
        assertThatThrownBy(() -> ids(pages("<again>; rel=next|[{'id':1}]"))).hasMessageContaining("never end");
    }

    @Test
    void pagesTravelCompressedAndAreLimitedAsTheyExpand() {
        String page = "[{\"id\":1}" + " ".repeat(100_000) + "]";
        int port = HTTP.bind(HttpServer.create().compress(true).handle((request, response) -> {
            asked.add(request.requestHeaders().get("Accept-Encoding"));
            return send(response, 200, page);
        }));
        PagedSource source = Http.pages("http://127.0.0.1:" + port);

        assertThat(ids(source)).containsExactly(1L);
        assertThat(asked).containsExactly("gzip");
        assertThatThrownBy(() -> ids(source.maxPageBytes(50_000))).hasMessageContaining("maxPageBytes");
    }

    @Test
    void everyOptionSurvivesLineage() {
        HttpConnection connection = HttpConnection.at("http://127.0.0.1").bearerToken("hunter2");
        PagedSource set = Http.pages("http://127.0.0.1/rows?size=5")
                .connection("api", connection)
                .rowsAt("/rows")
                .allowMissingRows()
                .hasMoreAt("/more")
                .schema(Schema.of("id", DataType.INT))
                .columnType("at", DataType.DATE)
                .samplePages(9)
                .maxPageBytes(99);

        for (Source source : List.of(
                set, set.byNextUrl("/n"), set.byCursor("/c", "c"), set.byPageNumber("p", 2), set.byOffset("o"))) {
            assertThat(RoundTrips.of(source, Catalog.empty().connection("api", connection)))
                    .usingRecursiveComparison()
                    .isEqualTo(source);
        }
    }
}
