package io.reactivedata.files;

import io.reactivedata.error.ReadException;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreConnection;
import io.reactivedata.files.store.StoreEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The files that a source's paths stand for.
 *
 * @param files in the order of their paths
 * @param root the folder below which {@code key=value} names are partitions
 */
record Listing(List<InputFile> files, String root) {
    static Listing of(FileSourceOptions options) throws IOException {
        Listing listing = list(options, true);
        if (listing.files.isEmpty()) {
            throw new ReadException("Cannot read " + options + ": there are no files in " + listing.root
                    + ". Names that start with _ or . do not count");
        }
        return listing;
    }

    /** Lists what there is so far. A folder must exist. */
    static Listing perhapsEmpty(FileSourceOptions options) throws IOException {
        return list(options, false);
    }

    private static Listing list(FileSourceOptions options, boolean globsMustMatch) throws IOException {
        Map<String, InputFile> files = new TreeMap<>();
        List<String> roots = new ArrayList<>();
        for (String given : options.paths) {
            StoreConnection connection = options.connection == null ? null : options.connection.value();
            Store store = connection == null ? Store.of(given) : connection.store();
            Listing one = of(store, store.locate(given), options.literal);
            if (globsMustMatch && one.files.isEmpty() && !options.literal && !one.root.equals(store.locate(given))) {
                throw new ReadException("Cannot read " + store.locate(given) + ": no file matches");
            }
            one.files.forEach(file -> files.put(file.location(), file.reachedBy(store, connection)));
            roots.add(one.root);
        }
        return new Listing(List.copyOf(files.values()), options.literal ? datasetAbove(roots) : roots.get(0));
    }

    private static Listing of(Store store, String path, boolean literal) throws IOException {
        Optional<StoreEntry> entry = Io.find(store.describe(path));
        if (entry.isPresent() && !entry.get().isFolder()) {
            return new Listing(List.of(InputFile.of(entry.get())), StorePaths.parent(Store.shown(path)));
        }
        if (entry.isEmpty() && !literal && Glob.hasWildcard(path)) {
            return matching(store, path);
        }
        // A partition's folder may be missing because its commit has not been finished.
        List<InputFile> files = List.copyOf(CommittedFiles.inFolder(store, path).list());
        if (entry.isEmpty() && files.isEmpty()) {
            throw new ReadException("Cannot read " + path + ": there is no such file or folder");
        }
        return new Listing(files, path);
    }

    private static Listing matching(Store store, String pattern) throws IOException {
        Glob glob = Glob.parse(store, pattern);
        Collection<InputFile> files = new CommittedFiles(store, glob.root(), glob::leadsInto, glob::selects).list();
        return new Listing(List.copyOf(files), glob.root());
    }

    /** Goes above the partitions that the paths share, so that the columns do not depend on which were picked. */
    private static String datasetAbove(List<String> folders) {
        String common = folders.get(0);
        for (String folder : folders) {
            while (!common.equals("/") && !common.equals(folder) && !StorePaths.isBelow(common, folder)) {
                common = StorePaths.parent(common);
            }
        }
        List<String> above = StorePaths.upToDataset(common);
        return above.get(above.size() - 1);
    }
}
