package io.reactivedata.internal.checkpoint;

import static java.util.Objects.requireNonNull;

import io.reactivedata.connector.Options;
import io.reactivedata.error.CheckpointException;
import io.reactivedata.internal.lineage.StoredJson;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A checkpoint while one run has it: the job's {@link Origin}, and how far it has come. All calls block. */
public final class Ledger implements AutoCloseable {
    private static final String FILE = "checkpoint.log";
    private static final String LOCK = "checkpoint.lock";
    private static final long LEAST_BYTES_TO_COMPACT = 64 << 10;

    /** Closing any channel to a file drops the process's lock on it, so a process must open each lock only once. */
    private static final Map<Path, Ledger> OPEN = new ConcurrentHashMap<>();

    private final Path folder;
    private final BooleanSupplier isEnding;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private @Nullable Path realFolder;
    private @Nullable FileChannel lock;
    private @Nullable Journal journal;
    private long compactBytes;
    private volatile boolean hasRecords;
    private volatile StreamProgress stream = new StreamProgress();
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
            lock = FileChannel.open(real.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw new IOException("another process is using it");
            }
            journal = new Journal(real.resolve(FILE));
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
        Options json = StoredJson.parse(line);
        hasRecords = origin != null;
        if (origin == null) {
            origin = CheckpointJson.readOrigin(json);
        } else if (AdvanceJson.isAdvance(json)) {
            AdvanceJson.readInto(stream, json);
        } else {
            progress = CheckpointJson.readProgress(json, progress);
        }
    }

    public Optional<Origin> origin() {
        return Optional.ofNullable(origin);
    }

    /** Tells whether anything has been recorded after the origin. */
    public boolean hasRecords() {
        return hasRecords;
    }

    /** Returns how far a bounded job has come. */
    public Progress progress() {
        return progress;
    }

    /** Returns how far an unbounded job has come. */
    public StreamProgress stream() {
        return stream;
    }

    /** Forgets all that was recorded, and notes what a job begins with. */
    public synchronized void begin(Origin job) {
        restart(List.of(CheckpointJson.write(job)));
        origin = job;
    }

    public synchronized void clear() {
        restart(List.of());
        origin = null;
    }

    private void restart(List<String> lines) {
        attempt("write", () -> requireNonNull(journal).replace(lines));
        hasRecords = false;
        progress = Progress.NONE;
        stream = new StreamProgress();
    }

    public synchronized void record(Progress next) {
        append(CheckpointJson.write(next, progress));
        progress = next;
    }

    /** Records an epoch whose commits are about to begin. */
    public synchronized void stage(Advance epoch) {
        append(AdvanceJson.write(epoch, false));
        stream.stage(epoch);
    }

    /** Records that a staged epoch has been committed, if there is one, and how the stream has moved since. */
    public synchronized void settle(Advance further) {
        append(AdvanceJson.write(further, true));
        stream.settle(further);
        attempt("write", this::compactIfGrown);
    }

    private void compactIfGrown() throws IOException {
        Journal lines = requireNonNull(journal);
        if (lines.size() > 2 * compactBytes + LEAST_BYTES_TO_COMPACT) {
            // The empty record keeps the sum of the others from being the last line, whose damage would pass for a
            // tear.
            Advance all = stream.committed();
            lines.replace(List.of(
                    CheckpointJson.write(requireNonNull(origin)),
                    AdvanceJson.write(all, true),
                    AdvanceJson.write(Advance.to(all.nextEpoch()), true)));
            compactBytes = lines.size();
        }
    }

    private void append(String line) {
        attempt("write", () -> requireNonNull(journal).append(line));
        hasRecords = true;
    }

    @Override
    public synchronized void close() {
        try {
            attempt("close", this::closeFiles);
        } finally {
            if (realFolder != null) {
                OPEN.remove(realFolder, this);
            }
            closed.complete(null);
        }
    }

    private void closeFiles() throws IOException {
        FileChannel held = lock;
        try (held) {
            if (journal != null) {
                journal.close();
            }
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
