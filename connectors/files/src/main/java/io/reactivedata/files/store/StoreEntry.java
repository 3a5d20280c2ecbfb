package io.reactivedata.files.store;

/**
 * A file or folder in a store.
 *
 * @param size the bytes in a file
 * @param version text that changes whenever a file does
 */
public record StoreEntry(String path, Kind kind, long size, String version) {
    /** What is at a path. */
    public enum Kind {
        FILE,
        FOLDER,
        /** A pipe, a device or a broken link. */
        OTHER
    }

    public boolean isFolder() {
        return kind == Kind.FOLDER;
    }
}
