package io.reactivedata.files;

import io.reactivedata.files.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the files at a sink's path that its rows are computed from, under whatever names the source knows them. */
final class OwnInputs {
    private final Store store;
    private final Map<String, String> canonicalFolders = new HashMap<>();

    OwnInputs(Store store) {
        this.store = store;
    }

    /**
     * Returns those of the inputs that are at or below a path, as the sink names them and in the versions that are read.
     *
     * @param present the paths of the files that are there now
     */
    List<InputFile> among(List<InputFile> inputs, String path, Collection<String> present) throws IOException {
        Map<String, String> ownNames = new HashMap<>();
        for (String file : present) {
            ownNames.put(canonical(file), file);
        }
        String root = Io.get(store.canonical(path));
        List<InputFile> read = new ArrayList<>();
        for (InputFile file : inputs) {
            if (Store.of(file.path()).schemes().equals(store.schemes())) {
                String canonical = canonical(file.path());
                String own = ownNames.get(canonical);
                if (own == null && StorePaths.isBelow(root, canonical)) {
                    own = StorePaths.child(path, StorePaths.relative(root, canonical));
                }
                if (own != null) {
                    read.add(new InputFile(own, file.size(), file.version(), null));
                }
            }
        }
        return read;
    }

    private String canonical(String file) throws IOException {
        String folder = StorePaths.parent(file);
        String canonical = canonicalFolders.get(folder);
        if (canonical == null) {
            canonical = Io.get(store.canonical(folder));
            canonicalFolders.put(folder, canonical);
        }
        return StorePaths.child(canonical, StorePaths.name(file));
    }
}
