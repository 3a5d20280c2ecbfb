package io.reactivedata.files;

import io.reactivedata.files.store.StagedFile;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import io.reactivedata.files.store.StoreLease;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A folder while one writer has it to itself, which is for a moment as a write begins and again as it commits. Taking it
 * first finishes or clears whatever dead writers left.
 */
final class LockedFolder implements AutoCloseable {
    static final String LOCK = "_commit.lock";

    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Store store;
    private final String folder;
    private final StoreLease lease;

    private LockedFolder(Store store, String folder, StoreLease lease) {
        this.store = store;
        this.folder = folder;
        this.lease = lease;
    }

    static LockedFolder take(Store store, String folder) throws IOException {
        return take(store, folder, null);
    }

    /** @param own the caller's staging folder, which stays even if its lease has run out */
    static LockedFolder take(Store store, String folder, @Nullable Staging own) throws IOException {
        // An unfinished commit of the whole dataset may still have to change this partition.
        for (String above : StorePaths.upToDataset(folder)) {
            if (!above.equals(folder) && CommitRecord.find(store, above).isPresent()) {
                take(store, above).close();
            }
        }
        LockedFolder locked = new LockedFolder(store, folder, awaitLease(store, StorePaths.child(folder, LOCK)));
        try {
            locked.recover(own);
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
                    locked.discardIfDead(entry.path());
                }
            }
        }
    }

    private static StoreLease awaitLease(Store store, String path) throws IOException {
        return Leases.await(store, path, PATIENCE)
                .orElseThrow(() -> new IOException(
                        "another writer has held " + path + " for " + PATIENCE.toMinutes() + " minutes"));
    }

    StoreLease lease() {
        return lease;
    }

    void discardIfDead(String staging) throws IOException {
        Staging.discardIfDead(store, staging, lease);
    }

    private void recover(@Nullable Staging own) throws IOException {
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
            if (entry.isFolder()
                    && Staging.isOfOneRun(entry.path())
                    && (own == null || !own.path().equals(entry.path()))) {
                Io.tidy(() -> discardIfDead(entry.path()));
            }
        }
    }

    /** Writes a record into the staging folder, and makes it and all that it refers to durable. Returns its path. */
    String prepare(CommitRecord record, Staging staging) throws IOException {
        String staged = staging.nextFile();
        try (StagedFile file = Io.get(store.stage(staged, resolve(CommitRecord.NAME)))) {
            Io.await(file.write(ByteBuffer.wrap(record.toJson())));
            Io.await(file.finish());
        }
        sync(List.of(staging.path(), folder));

        return staged;
    }

    /** Carries out the folder's commit record and deletes it. Every step can be repeated after a crash. */
    void finish(CommitRecord record) throws IOException {
        sync(List.of(folder));
        Io.each(record.add(), file -> store.publish(resolve(file.staged()), resolve(file.path())));
        sync(foldersAbove(record.add().stream().map(CommitRecord.Addition::path).toList()));
        if (!record.remove().isEmpty()) {
            Io.await(lease.confirm());
            Io.each(record.remove(), file -> store.delete(resolve(file)));
        }
        Set<String> emptied = foldersAbove(record.remove());
        for (String partition : emptied) {
            if (!partition.equals(folder) && !store.isObjectStore()) {
                Io.await(store.delete(partition));
            }
        }
        sync(emptied);
        Io.await(store.delete(resolve(CommitRecord.NAME), lease));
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
        Io.each(folders, store::sync);
    }

    private String resolve(String relative) {
        return StorePaths.child(folder, relative);
    }

    @Override
    public void close() {
        Io.tidy(() -> Io.await(lease.release()));
    }
}
