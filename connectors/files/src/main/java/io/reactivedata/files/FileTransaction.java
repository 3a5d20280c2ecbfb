package io.reactivedata.files;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** One epoch of a file sink: stages files in a hidden folder, and commits them by creating a {@link CommitRecord}. */
final class FileTransaction<C> implements Transaction {
    private final Store store;
    private final WriteContext context;
    private final Destination destination;
    private final String folder;
    private final Staging staging;
    private final PartFiles<C> files;
    private final FilePartWriter<C> writer;

    private FileTransaction(
            FileSinkOptions options,
            WriteContext context,
            FileEncoder<C> encoder,
            Store store,
            Destination destination) {
        this.store = store;
        this.context = context;
        this.destination = destination;
        this.folder = destination.folder();
        this.staging = Staging.in(store, folder);
        this.files = new PartFiles<>(options, context.schema(), encoder, store, staging, destination);
        this.writer = new FilePartWriter<>(options, context, encoder, files);
    }

    static Mono<Transaction> begin(FileSink<?> sink, WriteContext context) {
        return Mono.<FileTransaction<?>>create(result -> {
                    try {
                        result.success(open(sink, context));
                    } catch (IOException e) {
                        result.error(new WriteException("Cannot write " + sink.fileOptions() + ": " + Io.reason(e), e));
                    }
                })
                // After a cancel nobody receives the transaction, so nobody else would abort it.
                .doOnDiscard(FileTransaction.class, unclaimed -> Io.tidy(unclaimed::discard))
                .cast(Transaction.class);
    }

    private static @Nullable FileTransaction<?> open(FileSink<?> sink, WriteContext context) throws IOException {
        FileSinkOptions options = sink.fileOptions();
        FileEncoder<?> encoder = sink.encoder(RowSplitter.storedColumns(context.schema(), options));
        Store store = Store.of(options.path);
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
        FileTransaction<?> transaction = new FileTransaction<>(options, context, encoder, store, destination);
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
                        throw new IOException(staging.path() + " cannot be locked");
                    }
                    started = true;
                }
            }
            return started;
        } finally {
            if (!started) {
                Io.tidy(this::discard);
            }
        }
    }

    @Override
    public PartWriter<?> writer() {
        return writer;
    }

    @Override
    public Mono<Void> commit(List<WriteResult> results) {
        return Mono.fromRunnable(() -> {
            try (LockedFolder locked = LockedFolder.take(store, folder)) {
                Optional<CommitRecord> record = plan(results);
                if (record.isPresent()) {
                    publish(locked, record.get());
                }
            } catch (Unfinished e) {
                NewFolders.keep(folder);
                Io.tidy(staging::abandon);
                throw new WriteException(e.getMessage() + " The next write there tidies up", e.getCause());
            } catch (IOException | RuntimeException e) {
                Io.tidy(this::discard);
                throw new CommitRefusedException(
                        e instanceof WriteException ? Io.reason(e) : "Cannot commit to " + folder + ": " + Io.reason(e),
                        e);
            }
            NewFolders.keep(folder);
            Io.tidy(this::discard);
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
        if (destination instanceof FileDestination) {
            // One file appears in one step, so it needs no record.
            String staged = StorePaths.child(folder, record.add().get(0).staged());
            String path = StorePaths.child(folder, record.add().get(0).path());
            commitBy(store.publish(staged, path), path, () -> Io.await(store.sync(folder)));
        } else {
            String path = StorePaths.child(folder, CommitRecord.NAME);
            commitBy(store.createIfAbsent(locked.prepare(record, staging), path), path, () -> locked.finish(record));
        }
    }

    /** Takes the step that commits, which puts a file at a path, and then those that follow it. */
    private void commitBy(Mono<Void> step, String path, Io.Action rest) throws IOException, Unfinished {
        Optional<StoreEntry> before = Io.find(store.describe(path));
        try {
            Io.await(step);
        } catch (IOException | RuntimeException e) {
            // A store may fail after it has done what it was asked.
            if (e instanceof FileAlreadyExistsException || isCertainlyStill(path, before)) {
                throw e;
            }
            throw new Unfinished(
                    "Cannot tell whether the commit to " + folder + " took place: " + Io.reason(e) + ".", e);
        }
        try {
            rest.run();
        } catch (IOException | RuntimeException e) {
            throw new Unfinished(
                    "Cannot finish the commit to " + folder + ": " + Io.reason(e)
                            + ". It has taken place, and this library reads the new data, but other tools may not yet.",
                    e);
        }
    }

    private boolean isCertainlyStill(String path, Optional<StoreEntry> before) {
        try {
            return Io.find(store.describe(path)).equals(before);
        } catch (IOException | RuntimeException unknown) {
            return false;
        }
    }

    @Override
    public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
        return Mono.fromRunnable(() -> {
            try {
                discard();
            } catch (IOException e) {
                throw new WriteException(
                        "Cannot remove " + staging.path() + ": " + Io.reason(e) + ". The next write there clears it",
                        e);
            }
        });
    }

    private void discard() throws IOException {
        files.abandon();
        staging.discard();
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
