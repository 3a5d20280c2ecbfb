package io.reactivedata.files;

import static io.reactivedata.expr.Expressions.col;
import static io.reactivedata.files.Fixtures.file;
import static io.reactivedata.files.Fixtures.idFile;
import static io.reactivedata.files.Fixtures.ids;
import static io.reactivedata.files.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reactivedata.block.DataType;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.scheduler.Schedulers;

class PartitionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "1 -20, long", "1 007, string", "1 +2, string", "-0, string", "9223372036854775808, string", "1e3, string",
                "1.5 2.0, double",
        "1.1 1.10, string", "1 1.0, string", "NaN, string", "2024-02-29, date", "2024-02-29 2023-02-29, string",
                "true false, boolean", "True, string"
    })
    void aTypeIsInferredOnlyIfItKeepsEverySpelling(String texts, String type) {
        assertThat(PartitionText.infer(List.of(texts.split(" ")))).hasToString(type);
    }

    @ParameterizedTest
    @CsvSource({
        "A%2FB%20c, A/B c",
        "C++, C++",
        "Caf%c3%a9%3D100%25, Café=100%",
        "100%, 100%",
        "%zz%FF, %zz%FF",
        "a=b, a=b",
        "%24%5C, $\\"
    })
    void escapesAreDecoded(String spelt, String value) {
        assertThat(PartitionText.parseFolders("k=" + spelt)).isEqualTo(Map.of("k", value));
    }

    @Test
    void keysComeFromBelowThePathThatWasGiven() throws IOException {
        Path file = idFile(folder, "y=1/plain/m=2/n=3.tsv", 1);

        assertThat(open(Tsv.source(folder)).schema().names()).containsExactly("id", "y", "m");
        assertThat(open(Tsv.source(folder.resolve("y=1"))).schema().names()).containsExactly("id", "m");
        assertThat(open(Tsv.source(folder + "/y=*/**")).schema().names()).containsExactly("id", "y", "m");
        assertThat(open(Tsv.source(file)).schema().names()).containsExactly("id");
        assertThat(open(Tsv.sources(file)).schema().names()).containsExactly("id", "m");
        assertThat(open(Tsv.source(folder).ignorePartitions()).schema().names()).containsExactly("id");
    }

    @Test
    void aTypeCanBeGiven() throws IOException {
        idFile(folder, "m=07/a.tsv", 1);
        idFile(folder, "a.tsv", 2);
        OpenRequest fromRecord =
                new OpenRequest(List.of(), name -> Optional.of(DataType.LONG), false, Schedulers.immediate());

        assertThat(Connectors.rows(Tsv.source(folder).partitionType("m", DataType.INT)))
                .extracting(row -> row.get("m"))
                .containsExactly(null, 7);
        assertThat(Connectors.rows(Tsv.source(folder).open(fromRecord).block()))
                .extracting(row -> row.get("m"))
                .containsExactly(null, 7L);
        assertThatThrownBy(() -> Connectors.rows(Tsv.source(folder).partitionType("m", DataType.DATE)))
                .hasMessageContainingAll("m=07", "'07'", "date");
        assertThatThrownBy(() -> open(Tsv.source(folder).partitionType("n", DataType.INT)))
                .hasMessageContainingAll("'n'", "[m]");
    }

    @Test
    void prunedFilesAreNeverOpened() throws IOException {
        idFile(folder, "y=2024/m=1/a.tsv", 1);
        for (String partition : List.of("y=2023/m=1", "y=2024/m=2", "y=" + PartitionText.NULL + "/m=1")) {
            Files.writeString(Files.createDirectories(folder.resolve(partition)).resolve("a.tsv"), "damaged");
        }
        Source source = Tsv.source(folder);

        assertThat(ids(Connectors.rows(open(source, col("y").gt(2023), col("m").eq(1)))))
                .containsExactly(1L);
        assertThat(ids(Connectors.rows(open(
                        source, col("y").plus(col("m")).eq(2025).and(col("id").gt(0))))))
                .containsExactly(1L);
    }

    @Test
    void aFilterThatCannotBeJudgedPrunesNothing() throws IOException {
        idFile(folder, "y=1/a.tsv", 1);
        idFile(folder, "y=2/a.tsv", 2);

        Table table = open(
                Tsv.source(folder),
                col("y").eq(1).or(col("id").eq(2)),
                col("nope").eq(1),
                col("y").eq(LocalDate.EPOCH),
                col("y").times(Long.MAX_VALUE).gt(0));

        assertThat(ids(Connectors.rows(table))).containsExactly(1L, 2L);
    }

    @Test
    void pruningEverythingKeepsTheSchema() throws IOException {
        idFile(folder, "y=1/a.tsv", 1);

        Table table = open(Tsv.source(folder), col("y").eq(2));

        assertThat(table.schema().names()).containsExactly("id", "y");
        assertThat(Connectors.rows(table)).isEmpty();
    }

    @Test
    void aColumnInTheFilesOutranksItsFolder() throws IOException {
        file(folder, "y=1/a.tsv", "y:int\tid:long", "2\t1", "\\N\t2");
        file(folder, "y=2/a.tsv", "y:int\tid:long", "2\t3");
        idFile(folder, "y=3/a.tsv", 4);

        assertThat(Connectors.rows(Tsv.source(folder)))
                .extracting(row -> row.get("y"))
                .containsExactly(2, 1, 2, 3);
        assertThat(ids(Connectors.rows(open(Tsv.source(folder), col("y").eq(2)))))
                .contains(1L, 3L);
    }
}
