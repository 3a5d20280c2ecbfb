package io.reactivedata.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Catalog;
import io.reactivedata.Dataset;
import io.reactivedata.Lineage;
import io.reactivedata.connector.Source;
import io.reactivedata.test.RoundTrips;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class WholeFilesLineageTest {
    private static final Source SOURCE = WholeFiles.source("in/*.png").maxFileBytes(5);

    @Test
    void everyOptionOfASourceIsLoaded() {
        for (Source source : List.of(SOURCE, WholeFiles.source(List.of("in")))) {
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
