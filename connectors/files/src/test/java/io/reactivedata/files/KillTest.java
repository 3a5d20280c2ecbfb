package io.reactivedata.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.reactivedata.block.Block;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Transaction;
import io.reactivedata.error.ReadException;
import io.reactivedata.test.Connectors;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills writers in another JVM, which gives them no chance to clean up. */
class KillTest {
    private static final int MAX_STEPS = 90;
    private static final int ROWS = 2000;

    @TempDir
    Path root;

    private final List<Process> children = new ArrayList<>();

    @AfterEach
    void killChildren() throws InterruptedException {
        for (Process child : children) {
            child.destroyForcibly().waitFor();
        }
    }

    /** Runs each scenario once for each step, on a thread and in a folder of its own, and stops it dead at that step. */
    static final class StopsAtEveryStep {
        public static void main(String[] args) throws IOException {
            for (Scenario scenario : Scenario.values()) {
                for (int step = 0; step < MAX_STEPS; step++) {
                    runUntil(scenario, Path.of(args[0], scenario + "-" + step), step);
                }
            }
            System.out.println("stopped");
            System.in.readAllBytes();
            Runtime.getRuntime().halt(1); // The test has died without killing us.
        }

        private static void runUntil(Scenario scenario, Path folder, int step) {
            scenario.prepare(folder);
            CompletableFuture<Void> stopped = new CompletableFuture<>();
            AtomicInteger steps = new AtomicInteger();
            String uri = WatchedStore.watch(folder, (operation, path, done) -> {
                if (steps.getAndIncrement() == step) {
                    stopped.complete(null);
                    new CompletableFuture<Void>().join();
                }
            });
            new Thread(() -> {
                        try {
                            scenario.write(uri);
                        } finally {
                            stopped.complete(null);
                        }
                    })
                    .start();
            stopped.join();
        }
    }

    @Test
    void aKillAtAnyOperationLeavesTheOldRowsOrTheNew() throws Exception {
        assertThat(lines(fork(StopsAtEveryStep.class, "")).readLine()).isEqualTo("stopped");
        killChildren();

        for (Scenario scenario : Scenario.values()) {
            assertThat(Fixtures.hidden(root.resolve(scenario + "-" + (MAX_STEPS - 1))))
                    .as("the last step is past the end")
                    .isEmpty();
            List<List<Long>> outcomes = new ArrayList<>();
            for (int step = 0; step < MAX_STEPS; step++) {
                Path folder = root.resolve(scenario + "-" + step);
                outcomes.add(scenario.assertOldOrNew(folder, folder.toString()));
                scenario.assertNextWriteTidiesUp(folder, outcomes.get(step), folder.toString());
            }
            int commit = outcomes.indexOf(scenario.after());
            assertThat(commit).isPositive();
            assertThat(outcomes.subList(commit, MAX_STEPS)).containsOnly(scenario.after());
        }
    }

    /** Overwrites a folder for ever, on the real disk, and prints the first id of each commit. */
    static final class KeepsOverwriting {
        public static void main(String[] args) {
            String[] keys = IntStream.range(0, ROWS).mapToObj(i -> "k" + i % 20).toArray(String[]::new);
            for (long first = 0; !System.out.checkError(); first += ROWS) {
                Connectors.write(
                        Tsv.sink(args[0]).partitionBy("key").mode(SaveMode.OVERWRITE), Fixtures.rows(first, keys));
                System.out.println(first);
            }
        }
    }

    @Test
    void readersSeeWholeCommitsBeforeAndAfterAKillAtAnArbitraryMoment() throws Exception {
        for (int round = 0; round < 3; round++) {
            assertThat(lines(fork(KeepsOverwriting.class, "")).readLine()).isEqualTo("0");
            for (int read = 0; read < 10 + 7 * round; read++) {
                try {
                    assertOneCommit(Fixtures.ids(root));
                } catch (ReadException overtaken) {
                    assertThat(overtaken).message().containsAnyOf("changed or removed", "keep changing");
                }
            }
            killChildren();
            assertOneCommit(Fixtures.ids(root));
        }
        Scenario.APPEND.writeNext(root.toString());
        assertThat(Fixtures.ids(root)).hasSize(ROWS + 1);
        assertThat(Fixtures.hidden(root)).isEmpty();
    }

    private static void assertOneCommit(List<Long> ids) {
        long first = Collections.min(ids);
        assertThat(ids.stream().sorted().toList()).isEqualTo(Fixtures.range(first, first + ROWS));
    }

    /** Stages rows, and commits them once its input ends. */
    static final class StagesAndWaits {
        public static void main(String[] args) throws IOException {
            Runnable commit = Fixtures.staged(Tsv.sink(args[0]).mode(SaveMode.APPEND), Fixtures.rows(1, "a"));
            System.out.println("staged");
            System.in.readAllBytes();
            commit.run();
        }
    }

    @Test
    void theFilesOfALiveWriterInAnotherProcessAreLeftAlone() throws Exception {
        Process child = fork(StagesAndWaits.class, "");
        assertThat(lines(child).readLine()).isEqualTo("staged");

        Connectors.write(Tsv.sink(root).mode(SaveMode.APPEND), Fixtures.rows(2, "b"));
        child.getOutputStream().close();

        assertThat(child.waitFor()).isZero();
        assertThat(Fixtures.ids(root)).containsExactlyInAnyOrder(1L, 2L);
        assertThat(Fixtures.hidden(root)).isEmpty();
    }

    /** Overwrites a folder with some megabytes, and prints how that ends. */
    static final class WritesMuch {
        public static void main(String[] args) {
            Block rows =
                    Fixtures.rows(0, Collections.nCopies(4000, "x".repeat(1000)).toArray(String[]::new));
            System.out.println(
                    catchThrowable(() -> Connectors.write(Tsv.sink(args[0]).mode(SaveMode.OVERWRITE), rows)));
        }
    }

    @Test
    void aWriteThatTheSystemRefusesRoomForChangesNothing() throws Exception {
        Connectors.write(Tsv.sink(root), Fixtures.rows(7, "a"));
        List<String> before = Fixtures.tree(root);

        String outcome = lines(fork(WritesMuch.class, "ulimit -f 1024;")).readLine();

        assertThat(outcome).contains("WriteException", root.toString(), "File too large");
        assertThat(Fixtures.tree(root)).isEqualTo(before);
        assertThat(Fixtures.ids(root)).containsExactly(7L);
    }

    /** Writes rows in no order to many partitions. */
    static final class WritesManyPartitions {
        public static void main(String[] args) throws IOException {
            Sink sink = Tsv.sink(WatchedStore.unwatched(Path.of(args[0]))).partitionBy("key");
            Transaction transaction =
                    sink.begin(Connectors.writeContext(Fixtures.SCHEMA)).block();
            List<WriteResult> results = stage(transaction.writer());
            transaction.commit(results).block();
            System.out.println(results.stream().mapToLong(WriteResult::rows).sum());
        }

        private static <C> List<WriteResult> stage(PartWriter<C> writer) throws IOException {
            List<WriteResult> results = new ArrayList<>();
            for (int first = 0; first < 200_000; first += 4000) {
                String[] keys = IntStream.range(first, first + 4000)
                        .mapToObj(id -> "k" + id * 7 % 10_000)
                        .toArray(String[]::new);
                writer.append(writer.encode(List.of(Fixtures.rows(first, keys))))
                        .doOnNext(results::add)
                        .blockLast();
            }
            writer.finish().doOnNext(results::add).blockLast();
            return results;
        }
    }

    @Test
    void tenThousandPartitionsNeedLittleMemoryAndFewHandles() throws Exception {
        assertThat(lines(fork(WritesManyPartitions.class, "ulimit -n 200;")).readLine())
                .isEqualTo("200000");

        Map<String, List<Long>> byKey = Connectors.rows(Tsv.source(root)).stream()
                .collect(Collectors.groupingBy(
                        row -> row.getString("key"),
                        Collectors.mapping(row -> row.getLong("id"), Collectors.toList())));
        assertThat(byKey)
                .hasSize(10_000)
                .allSatisfy((key, ids) -> assertThat(ids)
                        .hasSize(20)
                        .isSorted()
                        .doesNotHaveDuplicates()
                        .allMatch(id -> key.equals("k" + id * 7 % 10_000)));
    }

    private Process fork(Class<?> main, String limits) throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/bin/sh")), "needs a POSIX shell");
        Process child = new ProcessBuilder(
                        "/bin/sh",
                        "-c",
                        limits + " exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        root.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        children.add(child);
        return child;
    }

    private static BufferedReader lines(Process child) {
        return child.inputReader(UTF_8);
    }
}
