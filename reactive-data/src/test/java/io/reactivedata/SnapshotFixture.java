package io.reactivedata;

import io.reactivedata.block.Row;
import io.reactivedata.monitor.TaskStats;
import io.reactivedata.testing.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives tests snapshots that are closed after them, and a folder in which to find their files. */
abstract class SnapshotFixture extends EngineFixture {
    final AtomicInteger calls = new AtomicInteger();
    private final List<Snapshot<?>> snapshots = new ArrayList<>();

    @TempDir
    Path folder;

    <T> Snapshot<T> closing(Snapshot<T> snapshot) {
        snapshots.add(snapshot);
        return snapshot;
    }

    <T> Snapshot<T> materialize(Dataset<T> dataset) {
        return closing(Waits.get(dataset.materialize()));
    }

    Engine engineWith(long budget) {
        return engine(settings -> settings.blockRows(10).memoryBudget(budget).spillFolder(folder));
    }

    /** Returns an engine on which every piece goes to disk. */
    Engine spilling() {
        return engineWith(1);
    }

    /** Counts the rows that pass in {@link #calls}. */
    Dataset<Row> counted(Dataset<Row> dataset) {
        return dataset.filter(row -> calls.incrementAndGet() > 0);
    }

    List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.toList();
        }
    }

    List<Path> pieceFiles() throws IOException {
        return files().stream()
                .filter(file -> file.toString().endsWith(".snapshot"))
                .toList();
    }

    void deletePieces() throws IOException {
        for (Path file : pieceFiles()) {
            Files.delete(file);
        }
    }

    /** Returns the tasks of an engine's runs that took more than one attempt. */
    static List<TaskStats> repeatedTasks(Engine engine) {
        return engine.runs().stream()
                .flatMap(run -> run.tasks().stream())
                .filter(task -> task.attempt() > 1)
                .toList();
    }

    static List<Long> upTo(long count) {
        return LongStream.range(0, count).boxed().toList();
    }

    @AfterEach
    void closeSnapshots() {
        snapshots.forEach(Snapshot::close);
    }
}
