package io.reactivedata.files;

import static java.util.Objects.requireNonNull;

import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import reactor.core.publisher.Mono;

/**
 * Lists the files below a folder as of one moment, though listing takes time and writers commit meanwhile.
 *
 * <p>It lists, reads the commit records, and lists again. A commit that is under way in between has a record, which is
 * applied to both listings. Any other commit that either listing saw in part makes the two differ.
 */
final class CommittedFiles {
    private static final int MAX_ATTEMPTS = 50;

    private final Store store;
    private final String root;
    private final Predicate<String> descend;
    private final Predicate<String> select;

    CommittedFiles(Store store, String root, Predicate<String> descend, Predicate<String> select) {
        this.store = store;
        this.root = root;
        this.descend = descend;
        this.select = path -> StorePaths.isBelow(root, path) && select.test(path);
    }

    static CommittedFiles inFolder(Store store, String folder) {
        Predicate<String> visible = path -> {
            String below = "/" + StorePaths.relative(folder, path);
            return !below.contains("/_") && !below.contains("/.");
        };
        return new CommittedFiles(store, folder, visible, visible);
    }

    Collection<InputFile> list() throws IOException {
        List<StoreEntry> before = entries();
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            Changes changes = unfinishedCommits(before);
            List<StoreEntry> after = entries();
            Map<String, InputFile> files = apply(changes, after);
            if (changes.complete && agree(apply(changes, before).keySet(), files.keySet())) {
                return files.values();
            }
            before = after;
        }
        throw new IOException("its files keep changing, or its " + CommitRecord.NAME + " names files that are gone");
    }

    private List<StoreEntry> entries() throws IOException {
        return Io.get(
                store.list(root, descend).filter(entry -> !entry.isFolder()).collectList());
    }

    /** Files that other tools drop in are no part of a commit, so they may keep arriving. */
    private static boolean agree(Set<String> before, Set<String> after) {
        return after.containsAll(before)
                && after.stream().allMatch(path -> before.contains(path) || PartName.parse(path) == null);
    }

    private Map<String, InputFile> apply(Changes changes, List<StoreEntry> entries) {
        Map<String, InputFile> files = new HashMap<>(changes.added);
        for (StoreEntry entry : entries) {
            if (select.test(entry.path()) && !changes.removed.contains(entry.path())) {
                files.putIfAbsent(entry.path(), InputFile.of(entry));
            }
        }
        return files;
    }

    private Changes unfinishedCommits(List<StoreEntry> entries) throws IOException {
        Set<String> folders = new HashSet<>(StorePaths.upToDataset(root));
        for (StoreEntry entry : entries) {
            String folder = StorePaths.parent(entry.path());
            if (!folders.contains(folder)
                    && (entry.path().endsWith(CommitRecord.NAME) || PartName.parse(entry.path()) != null)) {
                folders.addAll(StorePaths.upToDataset(folder));
            }
        }
        Changes changes = new Changes();
        for (String folder : Io.each(folders, this::ifItHasARecord)) {
            Optional<CommitRecord> record = CommitRecord.find(store, folder);
            if (record.isPresent()) {
                changes.include(folder, record.get());
            }
        }
        return changes;
    }

    private Mono<String> ifItHasARecord(String folder) {
        return store.describeFile(StorePaths.child(folder, CommitRecord.NAME)).map(record -> folder);
    }

    private final class Changes {
        final Map<String, InputFile> added = new HashMap<>();
        final Set<String> removed = new HashSet<>();
        boolean complete = true;

        void include(String folder, CommitRecord record) throws IOException {
            if (store.isObjectStore()) {
                includeOnceInPlace(folder, record);
            } else {
                includeStaged(folder, record);
            }
        }

        /** No old file goes before the last new one has come, so until then the folder is read as it was. */
        private void includeOnceInPlace(String folder, CommitRecord record) throws IOException {
            List<String> paths = record.add().stream()
                    .map(file -> StorePaths.child(folder, file.path()))
                    .toList();
            Map<String, StoreEntry> inPlace = new HashMap<>();
            Io.each(paths, store::describeFile).forEach(file -> inPlace.put(file.path(), file));
            List<String> awaited = record.add().stream()
                    .filter(file -> !inPlace.containsKey(StorePaths.child(folder, file.path())))
                    .map(file -> StorePaths.child(folder, file.staged()))
                    .toList();
            if (awaited.isEmpty()) {
                record.remove().forEach(path -> removed.add(StorePaths.child(folder, path)));
                paths.stream()
                        .filter(select)
                        .forEach(path -> added.put(path, InputFile.of(requireNonNull(inPlace.get(path)))));
            } else {
                removed.addAll(paths);
                // While one is still staged, the commit cannot have got any further.
                complete &= !Io.each(awaited, store::describeFile).isEmpty();
            }
        }

        private void includeStaged(String folder, CommitRecord record) throws IOException {
            record.remove().forEach(path -> removed.add(StorePaths.child(folder, path)));
            for (CommitRecord.Addition addition : record.add()) {
                String path = StorePaths.child(folder, addition.path());
                String staged = StorePaths.child(folder, addition.staged());
                if (select.test(path)) {
                    Io.find(store.describe(staged).switchIfEmpty(store.describe(path)))
                            .ifPresentOrElse(
                                    file -> added.put(path, new InputFile(path, file.size(), file.version(), staged)),
                                    () -> complete = false);
                }
            }
        }
    }
}
