package io.reactivedata.files;

import io.reactivedata.files.store.Lease;
import io.reactivedata.files.store.StagedFile;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import reactor.core.publisher.Flux;

/**
 * A folder while one writer has it to itself, which is for a moment as a write begins and again as it commits. Taking it
 * first finishes or clears whatever dead writers left.
 */
final class LockedFolder implements AutoCloseable {
    static final String LOCK = "_commit.lock";

    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final int SYNCS_AT_ONCE = 16;

    private final Store store;
    private final String folder;
    private final Lease lease;

    private LockedFolder(Store store, String folder, Lease lease) {
        this.store = store;
        this.folder = folder;
        this.lease = lease;
    }

    static LockedFolder take(Store store, String folder) throws IOException {
        // An unfinished commit of the whole dataset may still have to change this partition.
        for (String above : StorePaths.upToDataset(folder)) {
            if (!above.equals(folder) && CommitRecord.find(store, above).isPresent()) {
                take(store, above).close();
            }
        }
        LockedFolder locked = new LockedFolder(store, folder, awaitLease(store, StorePaths.child(folder, LOCK)));
        try {
            locked.recover();
            return locked;
        } catch (IOException | RuntimeException e) {
            locked.close();
            throw e;
        }
    }

    /** Removes what a job with a checkpoint has staged in a folder, after finishing any commit that it has made. */
    static void discardStagingOf(String jobId, Store store, String folder) throws IOException {
        for (StoreEntry entry : Io.get(store.list(folder, below -> false).collectList())) {
            if (entry.isFolder() && Staging.isOfJob(entry.path(), jobId)) {
                LockedFolder locked = take(store, folder);
                try (locked) {
                    Staging.discardIfDead(store, entry.path());
                }
            }
        }
    }

    private static Lease awaitLease(Store store, String path) throws IOException {
        long start = System.nanoTime();
        for (long pause = 1; System.nanoTime() - start < PATIENCE.toNanos(); pause = Math.min(2 * pause, 100)) {
            Optional<Lease> lease = Io.find(store.lease(path));
            if (lease.isPresent()) {
                return lease.get();
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for " + path);
            }
        }
        throw new IOException("another writer has held " + path + " for " + PATIENCE.toMinutes() + " minutes");
    }

    private void recover() throws IOException {
        Optional<CommitRecord> unfinished = CommitRecord.find(store, folder);
        if (unfinished.isPresent()) {
            try {
                finish(unfinished.get());
            } catch (IOException e) {
                throw new IOException(
                        "the earlier commit in " + resolve(CommitRecord.NAME) + " cannot be finished: " + Io.reason(e),
                        e);
            }
        }
        for (StoreEntry entry : Io.get(store.list(folder, below -> false).collectList())) {
            if (entry.isFolder() && Staging.isOfOneRun(entry.path())) {
                Io.tidy(() -> Staging.discardIfDead(store, entry.path()));
            }
        }
    }

    /** Writes a record into the staging folder, and makes it and all that it refers to durable. Returns its path. */
    String prepare(CommitRecord record, Staging staging) throws IOException {
        String staged = staging.nextFile();
        try (StagedFile file = Io.get(store.stage(staged))) {
            Io.await(file.write(ByteBuffer.wrap(record.toJson())));
            Io.await(file.finish());
        }
        sync(List.of(staging.path(), folder));

        return staged;
    }

    /** Carries out the folder's commit record and deletes it. Every step can be repeated after a crash. */
    void finish(CommitRecord record) throws IOException {
        sync(List.of(folder));
        for (CommitRecord.Addition file : record.add()) {
            Io.await(store.publish(resolve(file.staged()), resolve(file.path())));
        }
        sync(foldersAbove(record.add().stream().map(CommitRecord.Addition::path).toList()));
        for (String file : record.remove()) {
            Io.await(store.delete(resolve(file)));
        }
        Set<String> emptied = foldersAbove(record.remove());
        for (String partition : emptied) {
            if (!partition.equals(folder)) {
                Io.await(store.delete(partition));
            }
        }
        sync(emptied);
        Io.await(store.delete(resolve(CommitRecord.NAME)));
    }

    /** Returns the folders from the files' own up to this one, each before its parent. */
    private Set<String> foldersAbove(List<String> files) {
        Set<String> folders = new TreeSet<>(Comparator.reverseOrder());
        for (String file : files) {
            for (String at = resolve(file); StorePaths.isBelow(folder, at); ) {
                at = StorePaths.parent(at);
                folders.add(at);
            }
        }
        return folders;
    }

    private void sync(Collection<String> folders) throws IOException {
        Io.await(Flux.fromIterable(folders).flatMap(store::sync, SYNCS_AT_ONCE).then());
    }

    private String resolve(String relative) {
        return StorePaths.child(folder, relative);
    }

    @Override
    public void close() {
        Io.tidy(() -> Io.await(lease.release()));
    }
}
