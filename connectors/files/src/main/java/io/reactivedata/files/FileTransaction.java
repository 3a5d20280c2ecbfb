package io.reactivedata.files;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.DistributedTransaction;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.ResumableTransaction;
import io.reactivedata.connector.TaskWriters;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import io.reactivedata.files.store.LeaseLostException;
import io.reactivedata.files.store.ReadOnlyStore;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import io.reactivedata.files.store.StoreLease;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One epoch of a file sink: stages files in a hidden folder, and commits them by creating a {@link CommitRecord}. */
final class FileTransaction<C> implements ResumableTransaction, DistributedTransaction {
    private final FileSink<?> sink;
    private final Store store;
    private final WriteContext context;
    private final Destination destination;
    private final String folder;
    private final Staging staging;
    private final NumberedParts places;
    private final PartFiles<C> files;
    private final FilePartWriter<C> writer;
    /** The parts that a checkpoint claimed as this run began, or null if the job has none. */
    private final @Nullable List<WriteResult> claimed;

    private FileTransaction(
            FileSink<?> sink,
            WriteContext context,
            FileEncoder<C> encoder,
            Store store,
            Destination destination,
            @Nullable List<WriteResult> claimed) {
        FileSinkOptions options = sink.fileOptions();
        this.sink = sink;
        this.store = store;
        this.context = context;
        this.destination = destination;
        this.folder = destination.folder();
        this.claimed = claimed;
        this.staging = claimed == null ? Staging.in(store, folder) : Staging.ofJob(store, folder, context);
        this.places = new NumberedParts(staging, destination);
        this.files = new PartFiles<>(options, context.schema(), encoder, store, places);
        this.writer = new FilePartWriter<>(options, context.schema(), context.workers(), encoder, files);
    }

    static Mono<ResumableTransaction> begin(
            FileSink<?> sink, WriteContext context, @Nullable List<WriteResult> claimed) {
        return Mono.<FileTransaction<?>>create(result -> {
                    try {
                        result.success(open(sink, context, claimed));
                    } catch (IOException e) {
                        result.error(new WriteException("Cannot write " + sink.fileOptions() + ": " + Io.reason(e), e));
                    }
                })
                // After a cancel nobody receives the transaction, so nobody else would abort it.
                .doOnDiscard(FileTransaction.class, unwanted -> Io.tidy(unwanted::leaveAsFound))
                .cast(ResumableTransaction.class);
    }

    private static @Nullable FileTransaction<?> open(
            FileSink<?> sink, WriteContext context, @Nullable List<WriteResult> claimed) throws IOException {
        FileSinkOptions options = sink.fileOptions();
        FileEncoder<?> encoder = sink.encoder(RowSplitter.storedColumns(context.schema(), options));
        Store store = options.store();
        if (store instanceof ReadOnlyStore) {
            throw new IOException(ReadOnlyStore.REASON);
        }
        String path = store.locate(options.path);
        Optional<StoreEntry> existing = Io.find(store.describe(path));
        boolean isFile = options.singleFile
                && options.partitionBy.isEmpty()
                && !existing.map(StoreEntry::isFolder).orElse(options.path.endsWith("/"));
        if (!isFile && existing.isPresent() && !existing.get().isFolder()) {
            if (options.mode == SaveMode.IGNORE) {
                return null;
            }
            throw new WriteException(
                    "Cannot write " + path
                            + ": it exists, and is not a folder. Choose another path, or set singleFile() to write one file there");
        }
        Destination destination = isFile
                ? new FileDestination(sink, context, store, path)
                : new FolderDestination(sink, context, store, path);
        FileTransaction<?> transaction = new FileTransaction<>(sink, context, encoder, store, destination, claimed);
        return transaction.start() ? transaction : null;
    }

    private boolean start() throws IOException {
        boolean started = false;
        try {
            NewFolders.expect(store, folder);
            LockedFolder locked = LockedFolder.take(store, folder);
            try (locked) {
                if (destination.begin()) {
                    if (!staging.claim()) {
                        throw new IOException("another run has locked " + staging.path());
                    }
                    if (claimed != null) {
                        places.goOnFrom(claimed);
                    }
                    started = true;
                } else if (claimed != null) {
                    locked.discardIfDead(staging.path());
                }
            }
            return started;
        } finally {
            if (!started) {
                Io.tidy(this::leaveAsFound);
            }
        }
    }

    @Override
    public PartWriter<?> writer() {
        return writer;
    }

    @Override
    public Optional<TaskWriters> distribute() {
        return sink.fileOptions().singleFile
                ? Optional.empty()
                : Optional.of(new FileTaskWriters(sink, context.schema(), folder, staging.path(), places.nextName()));
    }

    @Override
    public void adopt(List<WriteResult> parts) {
        places.goOnAfter(parts);
    }

    @Override
    public Flux<WriteResult> secure() {
        return writer.flush(() -> {
            files.finishOpen();
            Io.await(store.sync(staging.path()));
            Io.await(store.sync(folder));
            NewFolders.sync(store, folder);
        });
    }

    @Override
    public Mono<Void> commit(List<WriteResult> results) {
        return Mono.fromRunnable(() -> {
            try (LockedFolder locked = LockedFolder.take(store, folder, staging)) {
                Optional<CommitRecord> record = plan(results);
                if (record.isPresent()) {
                    publish(locked, record.get());
                }
            } catch (Unfinished e) {
                NewFolders.keep(folder);
                Io.tidy(staging::abandon);
                throw new WriteException(e.getMessage() + " The next write there tidies up", e.getCause());
            } catch (IOException | RuntimeException e) {
                Io.tidy(() -> leave(claimed == null ? List.of() : results));
                throw new CommitRefusedException(
                        e instanceof WriteException ? Io.reason(e) : "Cannot commit to " + folder + ": " + Io.reason(e),
                        e);
            }
            NewFolders.keep(folder);
            Io.tidy(() -> leave(List.of()));
        });
    }

    private Optional<CommitRecord> plan(List<WriteResult> results) throws IOException {
        List<CommitRecord.Addition> added = results.stream()
                .map(part -> new CommitRecord.Addition(
                        StorePaths.relative(folder, PartFiles.stagedPath(part)),
                        StorePaths.relative(folder, part.location())))
                .toList();
        return destination
                .plan(added.stream().map(CommitRecord.Addition::path).toList())
                .filter(removed -> !added.isEmpty() || !removed.isEmpty())
                .map(removed -> new CommitRecord(context.jobId(), context.write(), context.epoch(), added, removed));
    }

    private void publish(LockedFolder locked, CommitRecord record) throws IOException, Unfinished {
        NewFolders.sync(store, folder);
        staging.confirm();
        StoreLease lock = locked.lease();
        if (destination instanceof FileDestination) {
            // One file appears in one step, so it needs no record.
            String staged = StorePaths.child(folder, record.add().get(0).staged());
            String path = StorePaths.child(folder, record.add().get(0).path());
            commitBy(store.replace(staged, path, lock), staged, path, lock);
            afterCommit(() -> Io.await(store.sync(folder)));
        } else {
            String staged = locked.prepare(record, staging);
            String path = StorePaths.child(folder, CommitRecord.NAME);
            commitBy(store.createIfAbsent(staged, path, lock), staged, path, lock);
            afterCommit(() -> locked.finish(record));
        }
    }

    /** Takes the step that commits, which puts a staged file at a path. */
    private void commitBy(Mono<Void> step, String staged, String path, StoreLease lock) throws IOException, Unfinished {
        Optional<StoreEntry> before = Io.find(store.describeFile(path));
        try {
            Io.await(step);
        } catch (FileAlreadyExistsException | LeaseLostException notTaken) {
            throw notTaken;
        } catch (IOException | RuntimeException e) {
            if (willCertainlyStay(before, staged, path, lock)) {
                throw e;
            }
            throw new Unfinished(
                    "Cannot tell whether the commit to " + folder + " took place: " + Io.reason(e) + ".", e);
        }
    }

    /** A store may fail after it has done what it was asked, or do it later, and the lock's next holder leaves no trace. */
    private boolean willCertainlyStay(Optional<StoreEntry> before, String staged, String path, StoreLease lock) {
        try {
            Io.await(store.discard(staged));
            Optional<StoreEntry> now = Io.find(store.describeFile(path));
            Io.await(lock.confirm());
            return now.equals(before);
        } catch (IOException | RuntimeException unknown) {
            return false;
        }
    }

    private void afterCommit(Io.Action rest) throws Unfinished {
        try {
            rest.run();
        } catch (IOException | RuntimeException e) {
            String seen = store.isObjectStore()
                    ? "but readers may not see it yet."
                    : "and this library reads the new data, but other tools may not yet.";
            throw new Unfinished(
                    "Cannot finish the commit to " + folder + ": " + Io.reason(e) + ". It has taken place, " + seen, e);
        }
    }

    @Override
    public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
        return suspend(List.of());
    }

    @Override
    public Mono<Void> suspend(List<WriteResult> kept) {
        return Mono.fromRunnable(() -> {
            try {
                leave(kept);
            } catch (IOException e) {
                throw new WriteException(
                        "Cannot remove " + staging.path() + ": " + Io.reason(e) + ". The next write there clears it",
                        e);
            }
        });
    }

    private void leaveAsFound() throws IOException {
        leave(claimed == null ? List.of() : claimed);
    }

    private void leave(List<WriteResult> kept) throws IOException {
        files.abandon();
        staging.leave(kept);
        NewFolders.removeIfEmpty(store, folder);
    }

    /** The commit record may exist, so the staged files must stay. */
    private static final class Unfinished extends Exception {
        private static final long serialVersionUID = 1;

        Unfinished(String message, Throwable cause) {
            super(message, cause);
        }
    }
}
