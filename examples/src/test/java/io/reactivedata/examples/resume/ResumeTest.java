package io.reactivedata.examples.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reactivedata.Dataset;
import io.reactivedata.Engine;
import io.reactivedata.Job;
import io.reactivedata.Write;
import io.reactivedata.connector.Rejects;
import io.reactivedata.csv.Csv;
import io.reactivedata.parquet.Parquet;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
    private static final int ROWS = 12_000;
    private static final int SLICE = 400;
    private static final int KILLS = 10;

    @TempDir
    Path folder;

    @Test
    void theSecondJvmOfTheExampleDoesOnlyTheRest() throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();

        Resume.demonstrate(folder, new PrintStream(printed, true, UTF_8));

        Matcher calls = Pattern.compile("finished with (\\d+) calls").matcher(printed.toString(UTF_8));
        assertThat(calls.find()).isTrue();
        assertThat(Integer.parseInt(calls.group(1))).isBetween(1, Enrichment.ORDERS - 1);
        assertThat(column("id", "priced"))
                .isEqualTo(LongStream.range(0, Enrichment.ORDERS).boxed().toList());
    }

    /** Prints each id that its function is called for, and waits for leave to go on, so that it cannot outrun a kill. */
    static final class Victim {
        public static void main(String[] args) {
            Path folder = Path.of(args[0]);
            Write<Enrichment.Order> write = Dataset.read(
                            Csv.source(folder.resolve("in").toString()))
                    .on(Engine.builder().threads(Integer.parseInt(args[1])).build())
                    .as(Enrichment.Order.class)
                    .filter(order -> {
                        System.out.println(order.id());
                        return System.in.read() >= 0;
                    })
                    .onBadRows(Rejects.to(Parquet.sink(folder.resolve("rejects").toString())))
                    .write(Parquet.sink(folder.resolve("out").toString()));
            Job.of(write)
                    .checkpoint(folder.resolve("checkpoint"))
                    .everyRows(SLICE)
                    .execute()
                    .block();
        }
    }

    @Test
    void aJobKilledTenTimesHasEachRowOnceAndRepeatsOnlyItsLastSlice() throws Exception {
        writeInput();
        List<Long> good =
                LongStream.range(0, ROWS).filter(id -> !isBad(id)).boxed().toList();
        Random random = new Random(5);
        Set<Long> seen = new HashSet<>();

        for (int run = 0; run <= KILLS; run++) {
            // Every other kill comes just as a slice ends, and the last as the job commits.
            int calls = run >= KILLS - 1 ? ROWS : run % 2 == 0 ? 1 + random.nextInt(3 * SLICE) : 2 * SLICE;
            List<Long> called = runVictim(calls, good.size(), seen, run < KILLS, random);

            assertThat(called).doesNotHaveDuplicates();
            assertThat(called.stream().filter(seen::contains)).hasSizeLessThanOrEqualTo(SLICE);
            seen.addAll(called);
        }

        assertThat(column("id", "out")).isEqualTo(good);
        assertThat(column("split_part(raw, ',', 1)::bigint", "rejects"))
                .containsExactlyInAnyOrderElementsOf(LongStream.range(0, ROWS)
                        .filter(ResumeTest::isBad)
                        .boxed()
                        .toList());
    }

    /** Returns the ids that a run's function was called for. A kill follows a number of calls, or the last of all rows. */
    private List<Long> runVictim(int calls, int rows, Set<Long> earlier, boolean kill, Random random) throws Exception {
        Process victim = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Victim.class.getName(),
                        folder.toString(),
                        Integer.toString(1 + random.nextInt(8)))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            victim.getOutputStream().write(new byte[calls]);
            victim.getOutputStream().flush();
            BufferedReader lines = victim.inputReader(UTF_8);
            List<Long> called = new ArrayList<>();
            Set<Long> all = new HashSet<>(earlier);
            while (kill && called.size() < calls && all.size() < rows) {
                called.add(Long.valueOf(lines.readLine()));
                all.add(called.get(called.size() - 1));
            }
            if (kill) {
                LockSupport.parkNanos(random.nextInt(15_000_000));
                victim.toHandle().destroyForcibly();
            }
            lines.lines().map(Long::valueOf).forEach(called::add);
            assertThat(victim.waitFor() == 0 || kill).isTrue();
            return called;
        } finally {
            victim.destroyForcibly().waitFor();
        }
    }

    private static boolean isBad(long id) {
        return id % 97 == 5;
    }

    private void writeInput() throws IOException {
        Path input = Files.createDirectory(folder.resolve("in"));
        for (int file = 0; file < 4; file++) {
            Stream<String> rows = LongStream.range(file * ROWS / 4, (file + 1) * ROWS / 4)
                    .mapToObj(id -> id + (isBad(id) ? ",many" : ",1"));
            Files.write(
                    input.resolve(file + ".csv"),
                    Stream.concat(Stream.of("id,items"), rows).toList());
        }
    }

    private List<Long> column(String expression, String output) throws SQLException {
        List<Long> values = new ArrayList<>();
        try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement query = db.prepareStatement("select " + expression + " from read_parquet(?)")) {
            query.setString(1, folder.resolve(output).resolve("*.parquet").toString());
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    values.add(rows.getLong(1));
                }
            }
        }
        return values;
    }
}
