package io.reactivedata.files;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import io.reactivedata.files.store.StoreLease;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The hidden folder in which one writer prepares its files. A lease in it tells other writers that its owner lives. That
 * of a job with a checkpoint outlives its runs, so other writers leave it alone.
 */
final class Staging {
    private static final Pattern OF_ONE_RUN = Pattern.compile("_staging-[0-9a-f-]{36}");
    private static final Pattern OF_A_JOB = Pattern.compile("_checkpoint-([A-Za-z0-9-]+)-\\d+-\\d+");
    private static final String LEASE = "writer.lock";
    private static final int TERMS_TO_WAIT = 3;

    private final Store store;
    private final String path;
    private @Nullable StoreLease lease;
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

    /** Removes a staging folder unless its writer lives. No commit record may refer to it while the lock is held. */
    static void discardIfDead(Store store, String path, StoreLease lock) throws IOException {
        Staging staging = new Staging(store, path);
        if (staging.claim()) {
            try {
                // Had the lock been lost, the folder's writer might have committed before it died.
                Io.await(lock.confirm());
                staging.leave(List.of());
            } finally {
                staging.abandon();
            }
        }
    }

    /** A job's folder cannot be left for later, so this waits for the lease of a run that was killed to lapse. */
    boolean claim() throws IOException {
        Duration patience = isOfOneRun(path) ? Duration.ZERO : store.leaseTerm().multipliedBy(TERMS_TO_WAIT);
        lease = Leases.await(store, StorePaths.child(path, LEASE), patience).orElse(null);
        return lease != null;
    }

    /** Fails if another writer has taken this one for dead, and may have removed its files. */
    void confirm() throws IOException {
        if (lease != null) {
            Io.await(lease.confirm());
        }
    }

    String path() {
        return path;
    }

    String nextFile() {
        return file(path, String.valueOf(files++));
    }

    /** Returns a path for a file. It has no format's extension, so not even a recursive glob of another tool finds it. */
    static String file(String staging, String name) {
        return StorePaths.child(staging, name + ".staged");
    }

    /** Tells whether a writer has claimed a staging folder and not left it. */
    static boolean isClaimed(Store store, String staging) throws IOException {
        return Io.find(store.describeFile(StorePaths.child(staging, LEASE))).isPresent();
    }

    /** Goes on from the parts that a checkpoint claims, which are the first ones staged here, and removes all others. */
    void goOnFrom(List<WriteResult> claimed) throws IOException {
        keepOnly(claimed);
        Io.each(claimed, this::check);
        files = claimed.size();
    }

    private Mono<Long> check(WriteResult part) {
        String file = PartFiles.stagedPath(part);
        Function<String, Mono<Long>> refusal = state -> Mono.error(() -> new IOException(
                "the checkpoint claims " + file + ", which is " + state + ". Discard the checkpoint to start over"));
        return store.stagedBytes(file)
                .flatMap(bytes -> bytes == part.bytes() ? Mono.just(bytes) : refusal.apply("damaged"))
                .switchIfEmpty(refusal.apply("missing"));
    }

    /** Removes all but some parts, and the folder if that empties it. Does nothing unless the folder is claimed. */
    void leave(List<WriteResult> kept) throws IOException {
        if (lease == null) {
            return;
        }
        try {
            if (!isOfOneRun(path)) {
                confirm(); // Or the files may be those of the job's next run.
            }
            keepOnly(kept);
        } finally {
            abandon();
        }
        if (!store.isObjectStore()) {
            Io.await(store.delete(path));
        }
    }

    private void keepOnly(List<WriteResult> parts) throws IOException {
        Set<String> kept = parts.stream().map(PartFiles::stagedPath).collect(Collectors.toSet());
        List<String> others = Io.get(store.list(path, folder -> false)
                .map(StoreEntry::path)
                .filter(file -> !kept.contains(file) && !StorePaths.name(file).equals(LEASE))
                .collectList());
        Io.each(others, store::discard);
    }

    /** Leaves the files to the next writer, as a crash would. */
    void abandon() throws IOException {
        StoreLease held = lease;
        lease = null;
        if (held != null) {
            Io.await(held.release());
        }
    }
}
