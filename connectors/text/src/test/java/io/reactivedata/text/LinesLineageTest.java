package io.reactivedata.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.Lineage;
import io.reactivedata.connector.Source;
import io.reactivedata.test.RoundTrips;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinesLineageTest {
    private static final Source SOURCE = Lines.source("in")
            .encoding(Charset.forName("UTF-16LE"))
            .maxRowBytes(1000)
            .maxDecompressedBytes(2000)
            .pieceBytes(3000);

    @Test
    void everyOptionOfASourceIsLoaded() {
        for (Source source : List.of(SOURCE, Lines.source("in"))) {
            assertThat(RoundTrips.of(source, Catalog.empty()))
                    .usingRecursiveComparison()
                    .isEqualTo(source);
        }
    }

    @Test
    void aDocumentOfFormat1MeansWhatItDid() throws IOException {
        Lineage kept = Lineage.parse(Files.readString(Path.of("src/test/resources/lineage-1.json")));

        assertThat(Dataset.fromLineage(kept).lineage())
                .isEqualTo(Dataset.read(SOURCE).lineage().withoutCallSites());
    }
}
