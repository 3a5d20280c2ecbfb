package io.reactivedata.files;

import io.reactivedata.files.store.StagedFile;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import io.reactivedata.files.store.StoreLease;
import io.reactivedata.files.store.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The local store under the scheme {@code watched}, where a test can observe, delay or fail each operation. */
public final class WatchedStore implements Store {
    private static final String PREFIX = "watched://";
    private static final Map<String, Watcher> WATCHERS = new ConcurrentHashMap<>();

    /** Is called before and after each operation, and fails it by throwing. */
    interface Watcher {
        void at(String operation, String path, boolean done) throws IOException;
    }

    /** Returns the URI of a folder whose operations go through a watcher from now on. */
    static String watch(Path folder, Watcher watcher) {
        WATCHERS.put(folder.toString(), watcher);
        return PREFIX + folder;
    }

    /** Returns the URI of a folder that is written without waiting for the disk. */
    static String unwatched(Path folder) {
        WATCHERS.remove(folder.toString());
        return PREFIX + folder;
    }

    private static Store local() {
        return Store.of("/");
    }

    private static String plain(String path) {
        return path.substring(PREFIX.length());
    }

    private static Mono<Void> tell(String operation, String path, boolean done) {
        return Mono.fromCallable(() -> {
            for (String at = plain(path); at.length() > 1; at = StorePaths.parent(at)) {
                Watcher watcher = WATCHERS.get(at);
                if (watcher != null) {
                    watcher.at(operation, plain(path), done);
                }
            }
            return null;
        });
    }

    private static Mono<Void> around(String operation, String path, Mono<Void> action) {
        return tell(operation, path, false).then(action).then(tell(operation, path, true));
    }

    private static StoreEntry entry(StoreEntry local) {
        return new StoreEntry(PREFIX + local.path(), local.kind(), local.size(), local.version());
    }

    @Override
    public Set<String> schemes() {
        return Set.of("watched");
    }

    @Override
    public String locate(String uri) {
        return PREFIX + local().locate(plain(uri));
    }

    @Override
    public Mono<StoreEntry> describe(String path) {
        return tell("describe", path, false).then(local().describe(plain(path))).map(WatchedStore::entry);
    }

    /** Lists in two halves with the watcher in between, as no real listing happens in an instant. */
    @Override
    public Flux<StoreEntry> list(String folder, Predicate<String> descend) {
        Flux<StoreEntry> all =
                local().list(plain(folder), path -> descend.test(PREFIX + path)).map(WatchedStore::entry);
        Predicate<StoreEntry> early = entry -> !entry.path().contains("=b/");
        return tell("list", folder, false)
                .thenMany(all.filter(early))
                .concatWith(tell("list", folder, false).thenMany(all.filter(early.negate())));
    }

    @Override
    public Mono<StoredFile> open(String path, String version) {
        return tell("open", path, false).then(local().open(plain(path), version));
    }

    @Override
    public Mono<StagedFile> stage(String staged, String path) {
        return tell("stage", staged, false)
                .then(local().stage(plain(staged), plain(path)))
                .map(file -> new Staged(staged, file));
    }

    @Override
    public Mono<Void> publish(String staged, String path) {
        return around("publish", path, local().publish(plain(staged), plain(path)));
    }

    @Override
    public Mono<Void> createIfAbsent(String staged, String path, StoreLease lease) {
        return around("create", path, local().createIfAbsent(plain(staged), plain(path), lease));
    }

    @Override
    public Mono<Void> delete(String path) {
        return around("delete", path, local().delete(plain(path)));
    }

    @Override
    public Mono<Void> sync(String folder) {
        return tell("sync", folder, false);
    }

    @Override
    public Mono<StoreLease> lease(String path) {
        return tell("lease", path, false)
                .then(local().lease(plain(path)))
                .map(lease -> () -> lease.release().then(tell("release", path, true)));
    }

    private record Staged(String path, StagedFile file) implements StagedFile {
        /** Writes in two halves, so that a fault can tear the bytes. */
        @Override
        public Mono<Void> write(ByteBuffer bytes) {
            int half = bytes.remaining() / 2;
            return file.write(bytes.slice(bytes.position(), half))
                    .then(tell("write", path, false))
                    .then(file.write(bytes.slice(bytes.position() + half, bytes.remaining() - half)));
        }

        @Override
        public Mono<Void> park() {
            return tell("park", path, false).then(file.park());
        }

        @Override
        public Mono<Void> finish() {
            return around("finish", path, file.park());
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
