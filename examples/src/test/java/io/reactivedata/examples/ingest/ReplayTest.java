package io.reactivedata.examples.ingest;

import static io.reactivedata.examples.ingest.Readers.duckDb;
import static io.reactivedata.examples.ingest.Readers.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.csv.Csv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    @TempDir
    Path folder;

    private Path input;
    private Path output;
    private Path lineage;

    @BeforeEach
    void ingest() throws IOException {
        input = Files.writeString(folder.resolve("cities.csv"), "city,km\nOslo,1.5\nLima,\n");
        output = folder.resolve("output");
        lineage = output.resolve("lineage.json");
        assertThat(Outcome.ofIngest(input, output).out()).contains(lineage.toString());
    }

    @Test
    void aReplayRebuildsTheOutputInPlace() throws Exception {
        assertThat(Outcome.ofReplay(lineage).out()).contains("Wrote 2 rows");

        assertThat(duckDb("SELECT city FROM " + table(output.resolve("data"))))
                .containsExactly(List.of("Oslo"), List.of("Lima"));
    }

    @Test
    void aMovedReplayWritesTheSameElsewhere() throws Exception {
        Path again = folder.resolve("again");

        assertThat(Outcome.ofReplay(lineage, output, again).exit()).isZero();

        for (String part : List.of("data", "profile")) {
            assertThat(duckDb("FROM " + table(again.resolve(part))))
                    .isEqualTo(duckDb("FROM " + table(output.resolve(part))));
        }
    }

    @Test
    void aChangedInputIsNamedAndTheOutputStays() throws Exception {
        Files.writeString(input, "city,km\n");

        Outcome outcome = Outcome.ofReplay(lineage);

        assertThat(outcome.exit()).isOne();
        assertThat(outcome.err()).contains(input + " was changed");
        assertThat(duckDb("FROM " + table(output.resolve("data")))).hasSize(2);
    }

    @Test
    void theLineageOfADatasetShowsItsFirstRows() throws IOException {
        Files.writeString(
                lineage, Dataset.read(Csv.source(input.toString())).lineage().toJson());

        assertThat(Outcome.ofReplay(lineage).out()).contains("Oslo");
    }

    @Test
    void whatIsNoLineageGivesOneMessage() {
        assertThat(Outcome.ofReplay(input).err())
                .startsWith("Cannot read the lineage as JSON")
                .hasLineCount(1);
        assertThat(Outcome.ofReplay(folder.resolve("absent")).err())
                .contains("absent")
                .hasLineCount(1);
        assertThat(Outcome.ofReplay().exit()).isEqualTo(2);
    }
}
