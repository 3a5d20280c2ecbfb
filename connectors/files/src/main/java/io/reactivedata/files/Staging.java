package io.reactivedata.files;

import io.reactivedata.files.store.Lease;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import java.io.IOException;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The hidden folder in which one writer prepares its files. A lease in it tells other writers that its owner lives. */
final class Staging {
    private static final Pattern NAME = Pattern.compile("_staging-[0-9a-f-]{36}");
    private static final String LEASE = "writer.lock";

    private final Store store;
    private final String path;
    private @Nullable Lease lease;
    private int files;

    private Staging(Store store, String path) {
        this.store = store;
        this.path = path;
    }

    /** Names a new staging folder, which {@link #claim} creates. */
    static Staging in(Store store, String folder) {
        return new Staging(store, StorePaths.child(folder, "_staging-" + UUID.randomUUID()));
    }

    static boolean isStaging(String path) {
        return NAME.matcher(StorePaths.name(path)).matches();
    }

    /** Removes a staging folder unless its writer lives. No commit record may refer to it. */
    static void discardIfDead(Store store, String path) throws IOException {
        Staging staging = new Staging(store, path);
        if (staging.claim()) {
            staging.discard();
        }
    }

    boolean claim() throws IOException {
        lease = Io.find(store.lease(StorePaths.child(path, LEASE))).orElse(null);
        return lease != null;
    }

    String path() {
        return path;
    }

    /** Returns a path for a file. It has no format's extension, so not even a recursive glob of another tool finds it. */
    String nextFile() {
        return StorePaths.child(path, files++ + ".staged");
    }

    void discard() throws IOException {
        try {
            for (StoreEntry file : Io.get(store.list(path, folder -> false).collectList())) {
                if (!StorePaths.name(file.path()).equals(LEASE)) {
                    Io.await(store.delete(file.path()));
                }
            }
        } finally {
            abandon();
        }
        Io.await(store.delete(path));
    }

    /** Leaves the files to the next writer, as a crash would. */
    void abandon() throws IOException {
        Lease held = lease;
        lease = null;
        if (held != null) {
            Io.await(held.release());
        }
    }
}
