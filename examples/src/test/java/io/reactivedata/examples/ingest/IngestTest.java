package io.reactivedata.examples.ingest;

import static io.reactivedata.examples.ingest.Readers.duckDb;
import static io.reactivedata.examples.ingest.Readers.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestTest {
    private static final String CITIES = "city,km,day\nOslo,1.5,2025-01-02\nLima,,2025-01-01\nPune,4.5,\n";

    @TempDir
    Path folder;

    private Path output;

    @BeforeEach
    void chooseTheOutput() {
        output = folder.resolve("output");
    }

    @Test
    void showsProgressThenTheProfileAndAPreview() throws Exception {
        Outcome outcome = Outcome.ofIngest(file("cities.csv", CITIES), output);

        assertThat(outcome.exit()).isZero();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out())
                .containsSubsequence("as CSV", "100%", "3/3", "profile: 3 rows", "data: 3 rows", "Oslo");
        assertThat(duckDb("FROM " + table(output.resolve("profile"))))
                .containsExactly(
                        asList("city", "string", 3L, 0L, "Lima", "Pune", null),
                        asList("km", "double", 2L, 1L, "1.5", "4.5", 3.0),
                        asList("day", "date", 2L, 1L, "2025-01-01", "2025-01-02", null));
    }

    @Test
    void readsAFolderOfCompressedJsonWithNestedColumns() throws Exception {
        Path input = Files.createDirectories(folder.resolve("in/year=2025"));
        file("in/_SUCCESS", "done");
        try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(input.resolve("a.JSONL.gz")))) {
            zipped.write("{\"tags\":[\"a\",\"b\"],\"at\":{\"x\":1},\"no\":null}\n{\"tags\":[]}\n".getBytes(UTF_8));
        }

        assertThat(Outcome.ofIngest(folder.resolve("in"), output).err()).isEmpty();

        assertThat(duckDb("SELECT tags[2], \"at\".x, year FROM " + table(output.resolve("data"))))
                .containsExactly(asList("b", 1L, 2025L), asList(null, null, 2025L));
        assertThat(duckDb("SELECT name, nulls FROM " + table(output.resolve("profile"))))
                .containsExactly(List.of("tags", 0L), List.of("at", 1L), List.of("no", 2L), List.of("year", 0L));
    }

    @Test
    void knowsAFormatWithoutItsSuffix() throws Exception {
        Path parquet = Files.write(folder.resolve("000000_0"), parquetOfCities());

        assertThat(Outcome.ofIngest(parquet, folder.resolve("a")).out()).contains("as PARQUET", "data: 3 rows");
        assertThat(Outcome.ofIngest(file("events.log", " [{\"a\":1}]"), folder.resolve("b"))
                        .out())
                .contains("as JSON", "data: 1 row");
        assertThat(Outcome.ofIngest(file("export.txt", CITIES), folder.resolve("c"))
                        .out())
                .contains("as CSV", "data: 3 rows");
    }

    @Test
    void aFileWithOnlyAHeaderKeepsItsColumns() throws Exception {
        assertThat(Outcome.ofIngest(file("none.csv", "a,b\n"), output).err()).isEmpty();

        assertThat(duckDb("SELECT count(a) + count(b) FROM " + table(output.resolve("data"))))
                .containsExactly(List.of(0L));
    }

    @Test
    void withoutArgumentsMakesASample() throws Exception {
        assertThat(forked()).contains("data: 1000000 rows", "Washington, D.C.");
    }

    @Test
    void anInputLargerThanTheHeapStreamsThrough() throws Exception {
        Path input = longCsv(3_000_000, "");
        assertThat(Files.size(input)).isGreaterThan(128L << 20);

        forked(input.toString(), output.toString());

        assertThat(duckDb("SELECT count(*), sum(id)::BIGINT FROM " + table(output.resolve("data"))))
                .containsExactly(List.of(3_000_000L, 3_000_000L * 2_999_999 / 2));
    }

    @Test
    void aWrongPathIsRefused() {
        assertRefused(folder.resolve("absent.csv"), "absent.csv", "no such file");
    }

    @Test
    void anEmptyOrMixedFolderIsRefused() throws Exception {
        Path input = Files.createDirectory(folder.resolve("in"));
        assertRefused(input, "no data");

        file("in/a.csv", CITIES);
        file("in/b.json", "{}");
        assertRefused(input, "mixes formats", "a.csv", "b.json");
    }

    @Test
    void aBrokenFileIsRefusedWithItsPlace() throws Exception {
        byte[] parquet = parquetOfCities();

        assertRefused(file("ragged.csv", CITIES + "Accra,1,2025-01-01,x,y\n"), "ragged.csv", "line 5");
        assertRefused(file("cut.jsonl", "{\"a\":1}\n{\"a\":"), "cut.jsonl", "line 2");
        assertRefused(
                Files.write(folder.resolve("cut.parquet"), Arrays.copyOf(parquet, parquet.length / 2)), "cut.parquet");
    }

    @Test
    void aFaultMetWhileWritingLeavesNoOutput() throws Exception {
        Outcome outcome = assertRefused(longCsv(1_000_000, "1,too,many\n"), "long.csv", "line 700002");

        assertThat(outcome.out()).as("the fault is not among the sampled rows").contains("rows, failed after");
    }

    @Test
    void anEarlierOutputIsNeverReplaced() throws Exception {
        Outcome.ofIngest(file("first.csv", CITIES), output);

        Outcome second = Outcome.ofIngest(file("second.csv", "a,b\n1,2\n"), output);

        assertThat(second.exit()).isEqualTo(1);
        assertThat(second.err()).hasLineCount(1).contains(output.toString());
        assertThat(duckDb("SELECT count(city) FROM " + table(output.resolve("data"))))
                .containsExactly(List.of(3L));
    }

    @Test
    void oneArgumentGetsTheUsage() {
        assertThat(Outcome.ofIngest(folder))
                .returns(2, Outcome::exit)
                .extracting(Outcome::err)
                .asString()
                .contains("INPUT OUTPUT");
    }

    private Outcome assertRefused(Path input, String... words) {
        Outcome outcome = Outcome.ofIngest(input, output);
        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.err()).hasLineCount(1).contains(words);
        assertThat(output).doesNotExist();
        return outcome;
    }

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    private Path longCsv(int rows, String afterRow700000) throws IOException {
        Path file = folder.resolve("long.csv");
        try (Writer text = Files.newBufferedWriter(file)) {
            text.write("id,note\n");
            for (int id = 0; id < rows; id++) {
                text.write(id == 700_000 ? afterRow700000 : "");
                text.write(id + ",a note that belongs to the row numbered " + id + "\n");
            }
        }
        return file;
    }

    private byte[] parquetOfCities() throws IOException {
        Outcome.ofIngest(file("cities.csv", CITIES), folder.resolve("cities"));
        try (Stream<Path> files = Files.list(folder.resolve("cities/data"))) {
            return Files.readAllBytes(files.findAny().orElseThrow());
        }
    }

    /** Runs the example in a JVM with a small heap, and returns what it printed. */
    private String forked(String... args) throws Exception {
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Ingest.class.getName());
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        Stream.concat(java, Stream.of(args)).toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(Files.readString(log)).isZero();
            return Files.readString(log);
        } finally {
            process.destroyForcibly();
        }
    }
}
