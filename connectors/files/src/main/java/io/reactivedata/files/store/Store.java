package io.reactivedata.files.store;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Predicate;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A place that keeps files. It has no rename, so an object store fits as well as a disk.
 *
 * <p>A path is absolute, separated by {@code /} and without one at its end; outside the local store it starts with the
 * scheme. Operations are cold and fail with an {@link IOException}. They are subscribed to on workers, so a store may
 * block there instead of changing threads. Stores are found by {@link ServiceLoader}.
 */
public interface Store {
    /** Returns the store for a path or URI. A path without a scheme is local. */
    static Store of(String pathOrUri) {
        return Stores.find(pathOrUri);
    }

    /** Returns a path as plans, errors and rows may name it. A URL loses its password, and its query becomes a digest. */
    static String shown(String pathOrUri) {
        return WebUrls.withoutSecrets(pathOrUri);
    }

    /** Returns the URI schemes that this store serves, in lower case. */
    Set<String> schemes();

    /** Turns what a user wrote into a path, without I/O. */
    String locate(String pathOrUri);

    /** Returns the one name of a folder that links give several. */
    default Mono<String> canonical(String folder) {
        return Mono.just(folder);
    }

    /** Tells whether folders are only how the paths of files start, and a staged file cannot be read until it is published. */
    default boolean isObjectStore() {
        return false;
    }

    /** Describes what is at a path, or completes empty. */
    Mono<StoreEntry> describe(String path);

    /** Describes a path where no folder is expected, which may save a request. */
    default Mono<StoreEntry> describeFile(String path) {
        return describe(path);
    }

    /**
     * Lists the files and folders below a folder, in any order. A missing folder has none.
     *
     * @param descend tells by its path whether to list a subfolder's contents too
     */
    Flux<StoreEntry> list(String folder, Predicate<String> descend);

    /** Returns how much the reader of one file may fetch ahead to save on requests, or 0 if a read costs little. */
    default int readAheadBytes() {
        return 0;
    }

    /** Opens one version of a file. This or a later read fails with {@link NoSuchFileException} if it is gone. */
    Mono<StoredFile> open(String path, String version);

    /** Starts a new file in a folder that exists, to be published at the given path and no other. */
    Mono<StagedFile> stage(String staged, String path);

    /** Returns the size of a finished staged file, or completes empty if it is gone. */
    default Mono<Long> stagedBytes(String staged) {
        return describeFile(staged).map(StoreEntry::size);
    }

    /** Drops a staged file, finished or not, so that it can no longer be published. Does nothing if it is gone. */
    default Mono<Void> discard(String staged) {
        return delete(staged);
    }

    /**
     * Makes a finished staged file appear whole at a path, in place of any file there, and creates the folders above it.
     * Does nothing if it has been published before.
     */
    Mono<Void> publish(String staged, String path);

    /**
     * Publishes a finished staged file at a free path, or fails. If one of this store's leases is lost meanwhile, the file
     * appears before its next holder has it, or never.
     */
    Mono<Void> createIfAbsent(String staged, String path, StoreLease lease);

    /** Does as {@link #createIfAbsent}, but in place of any file there. */
    default Mono<Void> replace(String staged, String path, StoreLease lease) {
        return publish(staged, path);
    }

    /** Deletes a file or an empty folder. Does nothing if the path is missing, or is a folder that holds something. */
    Mono<Void> delete(String path);

    /** Deletes a file, but never one that a later holder of the lease has put there. */
    default Mono<Void> delete(String path, StoreLease lease) {
        return delete(path);
    }

    /** Makes what was published or deleted directly in a folder outlast a loss of power. A missing folder is ignored. */
    Mono<Void> sync(String folder);

    /** Takes the lease at a path and creates the folders above it, or completes empty if a live process has it. */
    Mono<StoreLease> lease(String path);

    /** Returns about how long a lease may outlast its holder. */
    default Duration leaseTerm() {
        return Duration.ZERO;
    }
}
