package io.reactivedata.files;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.files.store.Lease;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The hidden folder in which one writer prepares its files. A lease in it tells other writers that its owner lives. That
 * of a job with a checkpoint outlives its runs, so other writers leave it alone.
 */
final class Staging {
    private static final Pattern OF_ONE_RUN = Pattern.compile("_staging-[0-9a-f-]{36}");
    private static final Pattern OF_A_JOB = Pattern.compile("_checkpoint-([A-Za-z0-9-]+)-\\d+-\\d+");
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

    /** Names the staging folder that all runs of a job share for one write. */
    static Staging ofJob(Store store, String folder, WriteContext context) {
        String name = "_checkpoint-" + context.jobId() + "-" + context.write() + "-" + context.epoch();
        return new Staging(store, StorePaths.child(folder, name));
    }

    static boolean isStaging(String path) {
        return isOfOneRun(path) || OF_A_JOB.matcher(StorePaths.name(path)).matches();
    }

    static boolean isOfOneRun(String path) {
        return OF_ONE_RUN.matcher(StorePaths.name(path)).matches();
    }

    static boolean isOfJob(String path, String jobId) {
        Matcher name = OF_A_JOB.matcher(StorePaths.name(path));
        return name.matches() && name.group(1).equals(jobId);
    }

    /** Removes a staging folder unless its writer lives. No commit record may refer to it. */
    static void discardIfDead(Store store, String path) throws IOException {
        Staging staging = new Staging(store, path);
        if (staging.claim()) {
            staging.leave(List.of());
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

    /** Goes on from the parts that a checkpoint claims, which are the first ones staged here, and removes all others. */
    void goOnFrom(List<WriteResult> claimed) throws IOException {
        Map<String, Long> sizes = keepOnly(claimed);
        for (WriteResult part : claimed) {
            String file = PartFiles.stagedPath(part);
            if (!Objects.equals(sizes.get(file), part.bytes())) {
                throw new IOException("the checkpoint claims " + file + ", which is "
                        + (sizes.containsKey(file) ? "damaged" : "missing") + ". Discard the checkpoint to start over");
            }
        }
        files = claimed.size();
    }

    /** Removes all but some parts, and the folder if that empties it. Does nothing unless the folder is claimed. */
    void leave(List<WriteResult> kept) throws IOException {
        if (lease == null) {
            return;
        }
        try {
            keepOnly(kept);
        } finally {
            abandon();
        }
        Io.await(store.delete(path));
    }

    /** Returns the sizes of the files that are left. */
    private Map<String, Long> keepOnly(List<WriteResult> parts) throws IOException {
        Set<String> kept = parts.stream().map(PartFiles::stagedPath).collect(Collectors.toSet());
        Map<String, Long> sizes = new HashMap<>();
        for (StoreEntry file : Io.get(store.list(path, folder -> false).collectList())) {
            if (kept.contains(file.path())) {
                sizes.put(file.path(), file.size());
            } else if (!StorePaths.name(file.path()).equals(LEASE)) {
                Io.await(store.delete(file.path()));
            }
        }
        return sizes;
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
