package io.reactivedata.json;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.Lineage;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.files.SaveMode;
import io.reactivedata.test.RoundTrips;
import io.reactivedata.text.TextCompression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonLineageTest {
    private static final Source SOURCE = Json.source("in")
            .inferFromAllRows()
            .layout(JsonLayout.MULTILINE)
            .maxDepth(5)
            .maxStructFields(0);
    private static final Sink SINK = Json.sink("out").mode(SaveMode.APPEND).compression(TextCompression.GZIP);

    @Test
    void everyOptionOfASourceIsLoaded() {
        for (Source source : List.of(SOURCE, Json.source("in"))) {
            assertThat(RoundTrips.of(source, Catalog.empty()))
                    .usingRecursiveComparison()
                    .isEqualTo(source);
        }
    }

    @Test
    void everyOptionOfASinkIsLoaded() {
        for (Sink sink : List.of(SINK, Json.sink("out"), Json.sink("a.jsonl.zst"))) {
            assertThat(RoundTrips.of(sink, Catalog.empty()))
                    .usingRecursiveComparison()
                    .isEqualTo(sink);
        }
    }

    @Test
    void aDocumentOfFormat1MeansWhatItDid() throws IOException {
        Lineage kept = Lineage.parse(Files.readString(Path.of("src/test/resources/lineage-1.json")));

        assertThat(Job.fromLineage(kept).lineage())
                .isEqualTo(Job.of(Dataset.read(SOURCE).write(SINK)).lineage().withoutCallSites());
    }
}
