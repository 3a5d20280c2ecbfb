package io.reactivedata;

import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.block.Row;
import io.reactivedata.testing.LineageSchema;
import io.reactivedata.testing.MemorySink;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Documents of format 1, each beside the rows that it gave. Add to them, and never change or remove one. */
class LineageFormat1Test extends LineageFixture {
    private static final Path KEPT = Path.of("src/test/resources/lineage/format-1");

    static List<String> documents() throws IOException {
        try (Stream<Path> files = Files.list(KEPT)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("documents")
    void aKeptDocumentGivesItsRows(String name) throws IOException {
        String json = Files.readString(KEPT.resolve(name));

        assertThat(LineageSchema.violations(json)).isEmpty();
        assertThat(rows(Lineage.parse(json)))
                .isEqualTo(Files.readAllLines(KEPT.resolve(name.replace(".json", ".txt"))));
    }

    /** Returns the schema and rows of a dataset, or what each write of a job committed. */
    private List<String> rows(Lineage lineage) {
        if (lineage.hasWrite()) {
            MemorySink first = new MemorySink();
            MemorySink second = new MemorySink();
            Job job =
                    Job.fromLineage(lineage, catalog.connection("first", first).connection("second", second));
            Waits.get(job.execute());
            assertThat(job.lineage()).isEqualTo(lineage);
            return List.of(first.ids().toString(), second.ids().toString());
        }
        Dataset<Row> dataset = Dataset.fromLineage(lineage, catalog);
        assertThat(dataset.lineage()).isEqualTo(lineage);
        return Stream.concat(Stream.of(Waits.get(dataset.schema())), Waits.list(dataset.rows()).stream())
                .flatMap(line -> line.toString().lines())
                .toList();
    }
}
