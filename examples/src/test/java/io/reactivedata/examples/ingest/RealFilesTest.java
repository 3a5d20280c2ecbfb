package io.reactivedata.examples.ingest;

import static io.reactivedata.examples.ingest.Readers.duckDb;
import static io.reactivedata.examples.ingest.Readers.literal;
import static io.reactivedata.examples.ingest.Readers.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealFilesTest {
    private static final Path REAL = Path.of(System.getProperty("shared.dir", "../../shared"), "public", "real");

    @TempDir
    Path output;

    @BeforeAll
    static void needsTheFiles() {
        assumeTrue(Files.isDirectory(REAL), "The real files are not in " + REAL);
    }

    @ParameterizedTest
    @CsvSource({
        "airports.csv, 3376, 5",
        "nyc_weather.csv, 26115, 1",
        "penguins_raw.csv, 344, 9",
        "zipcodes.csv, 42049, 4"
    })
    void duckDbAndParquetJavaReadBackTheValuesOfTheCsv(String name, int rows, int textColumns) throws Exception {
        Outcome outcome = Outcome.ofIngest(REAL.resolve(name), output);
        assertThat(outcome.err()).isEmpty();

        Path data = output.resolve("data");
        List<List<Object>> columns = duckDb("DESCRIBE FROM " + table(data));
        List<List<Object>> expected = parse(REAL.resolve(name), columns);
        List<List<Object>> fromParquetJava = new ArrayList<>();
        Readers.parquetJava(data, fromParquetJava::add);

        assertThat(columns)
                .filteredOn(column -> column.get(1).equals("VARCHAR"))
                .hasSize(textColumns);
        assertThat(expected).hasSize(rows);
        assertThat(duckDb("FROM " + table(data))).isEqualTo(expected);
        assertThat(fromParquetJava).isEqualTo(expected);
    }

    /** Has DuckDB split the file, and convert each field to the type of its column. NA is null except in text. */
    private static List<List<Object>> parse(Path csv, List<List<Object>> columns) throws SQLException {
        String values = columns.stream()
                .map(column -> column.get(1).equals("VARCHAR")
                        ? "\"" + column.get(0) + "\""
                        : "nullif(\"" + column.get(0) + "\", 'NA')::" + column.get(1))
                .collect(Collectors.joining(", "));
        String text = "read_csv(" + literal(csv) + ", all_varchar = true, header = true)";
        assertThat(duckDb("DESCRIBE FROM " + text)).hasSameSizeAs(columns);
        return duckDb("SELECT " + values + " FROM " + text);
    }

    @Test
    void aNestedJsonDocumentIsStoredWhole() throws Exception {
        assertThat(Outcome.ofIngest(REAL.resolve("earthquakes.json"), output).err())
                .isEmpty();

        assertThat(duckDb("SELECT count(*), sum(f.properties.sig)::BIGINT, count(f.properties.felt) FROM"
                        + " (SELECT unnest(features) AS f FROM " + table(output.resolve("data")) + ")"))
                .containsExactly(List.of(1707L, 104666L, 127L));
    }
}
