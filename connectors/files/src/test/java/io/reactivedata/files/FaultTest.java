package io.reactivedata.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.Sink;
import io.reactivedata.error.WriteException;
import io.reactivedata.test.Connectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails each file operation of a write, and of its recovery, in turn. */
class FaultTest {
    @TempDir
    Path root;

    private int folders;

    enum Fault {
        /** One operation fails, before or after it has had its effect. */
        ONCE,
        /** Whatever needs room fails from some moment on. */
        DISK_FULL,
        /** Everything fails from some moment on, cleaning up too, which leaves what a crash would. */
        DISK_GONE
    }

    private static final class Injector implements WatchedStore.Watcher {
        private static final Set<String> NEED_ROOM = Set.of("stage", "write", "finish", "create", "publish", "lease");

        private final Fault fault;
        private final int step;
        private int steps;

        Injector(Fault fault, int step) {
            this.fault = fault;
            this.step = step;
        }

        @Override
        public void at(String operation, String path, boolean done) throws IOException {
            int now = steps++;
            boolean fails = switch (fault) {
                case ONCE -> now == step;
                case DISK_FULL -> now >= step && !done && NEED_ROOM.contains(operation);
                case DISK_GONE -> now >= step;
            };
            if (fails) {
                throw new IOException(fault == Fault.DISK_FULL ? "No space left on device" : "Input/output error");
            }
        }

        boolean wasReached() {
            return steps > step;
        }
    }

    @ParameterizedTest
    @EnumSource(Scenario.class)
    void aFaultAtAnyOperationLeavesTheOldRowsOrTheNew(Scenario scenario) {
        for (Fault fault : Fault.values()) {
            int step = 0;
            while (writeWith(scenario, new Injector(fault, step))) {
                step++;
            }
            assertThat(step).isGreaterThan(20);
        }
    }

    private boolean writeWith(Scenario scenario, Injector injector) {
        Path folder = prepared(scenario);
        List<String> treeBefore = Fixtures.tree(folder);
        String when = injector.fault + " at step " + injector.step;

        Throwable failure = catchThrowable(() -> scenario.write(WatchedStore.watch(folder, injector)));

        List<Long> seen = scenario.assertOldOrNew(folder, when);
        if (failure == null) {
            assertThat(seen).as(when).isEqualTo(scenario.after());
        } else {
            assertThat(failure)
                    .as(when)
                    .isInstanceOf(WriteException.class)
                    .hasMessageContaining(folder.toString())
                    .hasMessageContaining(injector.fault == Fault.DISK_FULL ? "No space left" : "Input/output error");
            if (failure.getMessage().contains("It has taken place")) {
                assertThat(seen).as(when).isEqualTo(scenario.after());
                assertThat(failure).as(when).isNotInstanceOf(CommitRefusedException.class);
            } else if (!failure.getMessage().contains("Cannot tell whether")) {
                assertThat(seen).as(when).isEqualTo(scenario.before());
                if (injector.fault != Fault.DISK_GONE) {
                    assertThat(Fixtures.tree(folder)).as(when).isEqualTo(treeBefore);
                    assertThat(Files.exists(folder)).as(when).isEqualTo(scenario != Scenario.FIRST_WRITE);
                }
            }
        }
        scenario.assertNextWriteTidiesUp(folder, seen, when);
        return injector.wasReached();
    }

    @ParameterizedTest
    @CsvSource({
        "OVERWRITE, finish",
        "OVERWRITE, create",
        "OVERWRITE, publish",
        "SINGLE_FILE, finish",
        "SINGLE_FILE, publish"
    })
    void aFaultAtAnyOperationOfARecoveryLosesNothing(Scenario scenario, String lastOperation) {
        for (Fault fault : Fault.values()) {
            int step = 0;
            while (recoverWith(scenario, lastOperation, new Injector(fault, step))) {
                step++;
            }
            assertThat(step).isGreaterThan(10);
        }
    }

    private boolean recoverWith(Scenario scenario, String lastOperation, Injector injector) {
        Path folder = prepared(scenario);
        crashAfter(scenario, folder, lastOperation);
        String when = "crash after " + lastOperation + ", then " + injector.fault + " at step " + injector.step;
        List<Long> seen = scenario.assertOldOrNew(folder, when);

        // A write that declines does nothing but recover.
        Sink idle = Tsv.sink(WatchedStore.watch(folder, injector)).mode(SaveMode.IGNORE);
        Throwable failure = catchThrowable(() -> Connectors.write(idle, Fixtures.rows(50, "x")));

        assertThat(failure == null || failure instanceof WriteException)
                .as("%s: %s", when, failure)
                .isTrue();
        assertThat(scenario.assertOldOrNew(folder, when)).as(when).isEqualTo(seen);
        scenario.assertNextWriteTidiesUp(folder, seen, when);
        return injector.wasReached();
    }

    private static void crashAfter(Scenario scenario, Path folder, String lastOperation) {
        AtomicBoolean dead = new AtomicBoolean();
        assertThatThrownBy(() -> scenario.write(WatchedStore.watch(folder, (operation, path, done) -> {
                    if (dead.get() || (done && operation.equals(lastOperation))) {
                        dead.set(true);
                        throw new IOException("crashed");
                    }
                })))
                .hasMessageContaining("crashed");
        assertThat(Fixtures.hidden(folder)).isNotEmpty();
    }

    @Test
    void dataIsDurableBeforeTheCommitAndInPlaceBeforeOldFilesGo() {
        Path folder = prepared(Scenario.OVERWRITE);
        List<String> log = new ArrayList<>();

        Scenario.OVERWRITE.write(WatchedStore.watch(folder, (operation, path, done) -> {
            String name = StorePaths.name(path).replaceAll("^(part|_staging)-.*|^\\d+\\.(staged)", "$1$2");
            if (!done && operation.matches("finish|sync|create|publish|delete")) {
                log.add(operation + " " + (path.equals(folder.toString()) ? "." : name));
            }
        }));

        assertThat(String.join(", ", log))
                .isEqualTo("finish staged, ".repeat(4) + "sync _staging, sync ., create _commit.json, sync ., "
                        + "publish part, ".repeat(3) + "sync key=d, sync key=b, sync key=a, sync ., "
                        + "delete part, ".repeat(3) + "delete key=c, delete key=b, delete key=a, "
                        + "sync key=c, sync key=b, sync key=a, sync ., delete _commit.json, delete _staging");
    }

    @Test
    void anUnfinishedCommitShowsInPartitionsGlobsAndParents() {
        Path folder = prepared(Scenario.OVERWRITE);
        crashAfter(Scenario.OVERWRITE, folder, "create");

        assertThat(Fixtures.ids(folder.resolve("key=a"))).containsExactly(11L);
        assertThat(Fixtures.ids(folder.resolve("key=d"))).containsExactly(13L);
        assertThat(Fixtures.ids(folder + "/key=[bc]/*.tsv")).containsExactly(12L);
        assertThat(Fixtures.ids(root)).isEqualTo(Scenario.WRITTEN);
    }

    @Test
    void aWriteToOnePartitionFinishesTheCommitOfItsDataset() {
        Path folder = prepared(Scenario.OVERWRITE);
        crashAfter(Scenario.OVERWRITE, folder, "create");

        Connectors.write(Tsv.sink(folder.resolve("key=a")).mode(SaveMode.OVERWRITE), Fixtures.rows(50, "a"));

        assertThat(Fixtures.ids(folder)).containsExactly(50L, 12L, 13L);
        assertThat(Fixtures.hidden(folder)).isEmpty();
    }

    @Test
    void oldFilesStayIfAStagedFileOfTheCommitIsLost() throws IOException {
        Path folder = prepared(Scenario.OVERWRITE);
        crashAfter(Scenario.OVERWRITE, folder, "create");
        Files.delete(folder.resolve(Fixtures.hidden(folder).stream()
                .filter(path -> path.endsWith("/1.staged"))
                .findAny()
                .orElseThrow()));

        assertThatThrownBy(() -> Fixtures.ids(folder)).hasMessageContaining("_commit.json");
        assertThatThrownBy(() -> Scenario.OVERWRITE.writeNext(folder.toString()))
                .hasMessageContaining("_commit.json cannot be finished");

        Files.delete(folder.resolve("_commit.json"));
        assertThat(Fixtures.ids(folder)).contains(1L, 2L, 3L);
    }

    private Path prepared(Scenario scenario) {
        Path folder = root.resolve("case" + folders++);
        scenario.prepare(folder);
        return folder;
    }
}
