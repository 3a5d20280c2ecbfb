package io.reactivedata.files;

import io.reactivedata.files.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The folders that writes of this process have made and that hold no commit yet. They are shared because one write may
 * make a folder that another is the last to leave.
 */
final class NewFolders {
    private static final Set<String> MADE = ConcurrentHashMap.newKeySet();

    private NewFolders() {}

    /** Notes the folders that have to be made for this one to exist. */
    static void expect(Store store, String folder) throws IOException {
        String at = folder;
        while (!store.isObjectStore()
                && !at.endsWith("/")
                && Io.find(store.describe(at)).isEmpty()) {
            MADE.add(at);
            at = StorePaths.parent(at);
        }
    }

    /** Makes the new folders on the way to this one durable. */
    static void sync(Store store, String folder) throws IOException {
        for (String made : upFrom(folder)) {
            Io.await(store.sync(StorePaths.parent(made)));
        }
    }

    static void keep(String folder) {
        upFrom(folder).forEach(MADE::remove);
    }

    static void removeIfEmpty(Store store, String folder) throws IOException {
        for (String made : upFrom(folder)) {
            Io.await(store.delete(made));
            if (Io.find(store.describe(made)).isEmpty()) {
                MADE.remove(made);
            }
        }
    }

    private static List<String> upFrom(String folder) {
        return Stream.iterate(folder, MADE::contains, StorePaths::parent).toList();
    }
}
