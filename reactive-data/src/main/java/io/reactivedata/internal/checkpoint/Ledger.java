package io.reactivedata.internal.checkpoint;

import static java.util.Objects.requireNonNull;

import io.reactivedata.error.CheckpointException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A checkpoint while one run has it: the job's {@link Origin} and its latest {@link Progress}. All calls block. */
public final class Ledger implements AutoCloseable {
    private static final String FILE = "checkpoint.log";
    private static final Map<Path, Ledger> OPEN = new ConcurrentHashMap<>();

    private final Path folder;
    private final BooleanSupplier isEnding;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private @Nullable Path realFolder;
    private @Nullable Journal journal;
    private volatile @Nullable Origin origin;
    private volatile Progress progress = Progress.NONE;

    /** @param isEnding tells whether the run is about to close this, so that it is worth waiting for */
    public Ledger(Path folder, BooleanSupplier isEnding) {
        this.folder = folder;
        this.isEnding = isEnding;
    }

    /** Takes the checkpoint, which it creates if need be, and reads it. */
    public synchronized void open() {
        attempt("open", () -> {
            Path real = Files.createDirectories(folder).toRealPath();
            takeTurn(real);
            realFolder = real;
            journal = Journal.open(real.resolve(FILE));
            journal.read(this::replay);
        });
    }

    /** A cancel does not wait for its run to end, so the next run may come first. */
    private void takeTurn(Path real) throws IOException {
        for (Ledger other = OPEN.putIfAbsent(real, this); other != null; other = OPEN.putIfAbsent(real, this)) {
            if (!other.isEnding.getAsBoolean()) {
                throw new IOException("another run is using it");
            }
            other.closed.join();
        }
    }

    private void replay(String line) {
        if (origin == null) {
            origin = CheckpointJson.readOrigin(line);
        } else {
            progress = CheckpointJson.readProgress(line, progress);
        }
    }

    public Optional<Origin> origin() {
        return Optional.ofNullable(origin);
    }

    public Progress progress() {
        return progress;
    }

    /** Forgets all that was recorded, and notes what a job begins with. */
    public synchronized void begin(Origin job) {
        clear();
        attempt("write", () -> requireNonNull(journal).append(CheckpointJson.write(job)));
        origin = job;
    }

    public synchronized void record(Progress next) {
        attempt("write", () -> requireNonNull(journal).append(CheckpointJson.write(next, progress)));
        progress = next;
    }

    public synchronized void clear() {
        attempt("clear", () -> requireNonNull(journal).clear());
        origin = null;
        progress = Progress.NONE;
    }

    @Override
    public synchronized void close() {
        try {
            if (journal != null) {
                attempt("close", journal::close);
            }
        } finally {
            if (realFolder != null) {
                OPEN.remove(realFolder, this);
            }
            closed.complete(null);
        }
    }

    private void attempt(String verb, FileAction action) {
        try {
            action.run();
        } catch (IOException | RuntimeException e) {
            // The message of a file system's exception is often no more than a path.
            Object reason = e instanceof FileSystemException || e.getMessage() == null ? e : e.getMessage();
            throw new CheckpointException("Cannot " + verb + " the checkpoint in " + folder + ": " + reason, e);
        }
    }

    private interface FileAction {
        void run() throws IOException;
    }
}
