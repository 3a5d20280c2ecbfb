package io.reactivedata.files;

import java.util.ArrayList;
import java.util.List;

/** Takes apart and joins the paths of a store. */
final class StorePaths {
    private StorePaths() {}

    static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    static String parent(String path) {
        int slash = path.lastIndexOf('/');
        return slash <= 0 ? "/" : path.substring(0, slash);
    }

    static String child(String folder, String relative) {
        return folder.endsWith("/") ? folder + relative : folder + "/" + relative;
    }

    static boolean isBelow(String folder, String path) {
        return path.length() > folder.length()
                && path.startsWith(folder)
                && (folder.endsWith("/") || path.charAt(folder.length()) == '/');
    }

    /** Returns the part of a path that is below a folder. */
    static String relative(String folder, String path) {
        return path.substring(folder.endsWith("/") ? folder.length() : folder.length() + 1);
    }

    static List<String> segments(String relative) {
        return List.of(relative.split("/", -1));
    }

    /** Tells whether readers pass over a file or folder of this name. */
    static boolean isHidden(String name) {
        return name.startsWith("_") || name.startsWith(".");
    }

    static boolean isPartition(String name) {
        return name.indexOf('=') > 0;
    }

    /** Returns a folder and, while they are partitions, those above it. The last is the root of the dataset. */
    static List<String> upToDataset(String folder) {
        List<String> folders = new ArrayList<>(List.of(folder));
        for (String at = folder; isPartition(name(at)); ) {
            at = parent(at);
            folders.add(at);
        }
        return folders;
    }
}
