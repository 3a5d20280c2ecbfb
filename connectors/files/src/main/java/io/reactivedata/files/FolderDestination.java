package io.reactivedata.files;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import io.reactivedata.files.store.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of files, perhaps in partitions. */
final class FolderDestination implements Destination {
    private final FileSink<?> sink;
    private final WriteContext context;
    private final Store store;
    private final String folder;
    private final List<String> keys;
    private final ColumnCheck columns;
    /** The files here that the rows are computed from. */
    private final Set<InputFile> read = new HashSet<>();

    private final Map<String, String> partitionOfFolder = new HashMap<>();
    private SaveMode mode;
    private PartName name;
    private Set<InputFile> before = Set.of();
    private boolean rewritesItself;
    private boolean needsFile;

    FolderDestination(FileSink<?> sink, WriteContext context, Store store, String folder) {
        this.sink = sink;
        this.context = context;
        this.store = store;
        this.folder = folder;
        this.keys = sink.fileOptions().partitionBy;
        this.columns = new ColumnCheck(sink, context.schema());
        this.mode = sink.fileOptions().mode;
        this.name = new PartName(0, PartName.writerOf(context), context.epoch(), 0);
    }

    @Override
    public String folder() {
        return folder;
    }

    @Override
    public boolean begin() throws IOException {
        FolderContents contents = FolderContents.list(store, folder, sink::isDataFile);
        before = Set.copyOf(contents.files().values());
        if (context.epoch() > 0) {
            mode = SaveMode.APPEND; // The mode has had its effect, and the rest is what the job has committed.
        }
        if (contents.has(name) || (mode == SaveMode.IGNORE && !before.isEmpty())) {
            return false;
        }
        if (mode == SaveMode.FAIL_IF_EXISTS && !before.isEmpty()) {
            throw refusal("it already holds data, such as " + contents.files().firstKey()
                    + ". Set mode to APPEND, OVERWRITE, OVERWRITE_PARTITIONS or IGNORE, or choose another path");
        }
        long generation =
                contents.partNames().mapToLong(PartName::generation).max().orElse(-1) + 1;
        name = new PartName(generation, name.writer(), name.epoch(), 0);
        if (overwrites()) {
            refuseForeign(contents);
            findOwnInputs(contents);
        }
        List<InputFile> staying = staying(contents, replaced(contents, Set.of()));
        checkLayout(staying);
        // Which partitions stay is known only at the end.
        if (mode != SaveMode.OVERWRITE_PARTITIONS) {
            columns.checkBeside(staying);
        }
        needsFile = staying.isEmpty();
        return true;
    }

    @Override
    public void goOnAfter(String path) {
        name = Objects.requireNonNull(PartName.parse(path), "a file of this sink");
    }

    @Override
    public String fileName(long index) {
        return name.withIndex(index) + sink.extension();
    }

    @Override
    public boolean needsFile() {
        return needsFile;
    }

    @Override
    public Optional<List<String>> plan(List<String> added) throws IOException {
        FolderContents contents = FolderContents.list(store, folder, sink::isDataFile);
        if (contents.has(name)) {
            return Optional.empty();
        }
        if (overwrites()) {
            refuseForeign(contents);
        } else if (mode != SaveMode.APPEND && !contents.files().isEmpty()) {
            throw conflict("added " + contents.files().firstKey());
        }
        Set<String> partitions = added.stream()
                .map(file -> partitionOf(StorePaths.child(folder, file)))
                .collect(Collectors.toSet());
        Set<String> replaced = replaced(contents, partitions);
        if (rewritesItself && !sink.fileOptions().allowDroppingPartitions) {
            refuseLostPartitions(replaced, partitions);
        }
        List<InputFile> staying = staying(contents, replaced);
        checkLayout(staying);
        columns.checkBeside(staying);
        return Optional.of(Stream.concat(replaced.stream(), contents.sideFilesOf(replaced).stream())
                .map(file -> StorePaths.relative(folder, file))
                .toList());
    }

    private boolean overwrites() {
        return mode == SaveMode.OVERWRITE || mode == SaveMode.OVERWRITE_PARTITIONS;
    }

    private void refuseForeign(FolderContents contents) {
        if (!contents.foreign().isEmpty()) {
            throw refusal(
                    "it holds " + contents.foreign().get(0) + ", which is not a " + sink.extension()
                            + " file, a side file or a key=value folder, so nothing is overwritten. Check the path, or move that away");
        }
    }

    /** Whether a filter prunes a partition or empties it depends on the plan's shape, which must not decide what is lost. */
    private void refuseLostPartitions(Set<String> replaced, Set<String> written) {
        for (String file : replaced) {
            boolean sameLayout = List.copyOf(partitionValues(file).keySet()).equals(keys);
            if (!keys.isEmpty() && sameLayout && !written.contains(partitionOf(file))) {
                throw refusal("its partition " + partitionOf(file)
                        + " was read and got no rows, so it would be lost for good."
                        + " Set mode OVERWRITE_PARTITIONS to keep it, or allowDroppingPartitions()");
            }
        }
    }

    private void findOwnInputs(FolderContents contents) throws IOException {
        OwnInputs own = new OwnInputs(store);
        for (Table input : context.inputs()) {
            if (input instanceof FileTable table) {
                Set<String> present = contents.files().keySet();
                // Judged before pruning: a filter that matches no partition must not turn this into a plain overwrite.
                if (!own.among(table.listed(), folder, present).isEmpty()) {
                    rewritesItself = true;
                    read.addAll(own.among(table.files(), folder, present));
                    columns.checkReplacing(table, folder);
                }
            }
        }
    }

    /** Returns the files that go, given the partitions that have received rows. */
    private Set<String> replaced(FolderContents contents, Set<String> partitions) {
        Set<String> replaced = new TreeSet<>();
        if (!overwrites()) {
            return replaced;
        }
        Set<InputFile> now = Set.copyOf(contents.files().values());
        requireAll(now, read.stream(), "changed or removed");
        Predicate<InputFile> goes = mode == SaveMode.OVERWRITE ? goesInOverwrite() : goesWith(partitions);
        requireAll(now, before.stream().filter(goes), "changed or removed");
        requireAll(before, now.stream().filter(goes), "added");
        now.stream().filter(goes).forEach(file -> replaced.add(file.path()));
        return replaced;
    }

    private Predicate<InputFile> goesInOverwrite() {
        return rewritesItself ? read::contains : file -> true;
    }

    private Predicate<InputFile> goesWith(Set<String> partitions) {
        Set<String> rewritten =
                read.stream().map(file -> partitionOf(file.path())).collect(Collectors.toSet());
        return file -> partitions.contains(partitionOf(file.path()))
                && (!rewritten.contains(partitionOf(file.path())) || read.contains(file));
    }

    private void requireAll(Set<InputFile> present, Stream<InputFile> files, String change) {
        files.filter(file -> !present.contains(file)).findAny().ifPresent(file -> {
            throw conflict(change + " " + file);
        });
    }

    private static List<InputFile> staying(FolderContents contents, Set<String> replaced) {
        return contents.files().values().stream()
                .filter(file -> !replaced.contains(file.path()))
                .toList();
    }

    private void checkLayout(List<InputFile> staying) {
        Set<String> seen = new HashSet<>();
        for (InputFile file : staying) {
            if (seen.add(StorePaths.parent(file.path()))) {
                List<String> theirs = List.copyOf(partitionValues(file.path()).keySet());
                if (!theirs.equals(keys)) {
                    throw refusal("the rows are partitioned by " + keys + ", but " + file + " by " + theirs
                            + ". Use the same partitionBy, or overwrite the folder");
                }
            }
        }
    }

    /** Names a file's partition as this sink would, since {@code month=01} of another tool is our {@code month=1}. */
    private String partitionOf(String file) {
        return partitionOfFolder.computeIfAbsent(StorePaths.parent(file), unused -> {
            Map<String, @Nullable String> values = partitionValues(file);
            return keys.stream()
                    .map(key -> PartitionText.folderName(key, typed(key, values.get(key))))
                    .collect(Collectors.joining("/"));
        });
    }

    private @Nullable Object typed(String key, @Nullable String text) {
        DataType type = context.schema().field(key).type();
        Optional<Column> value = PartitionText.parse(text, type);
        return value.isPresent() ? value.get().value(type, 0) : text;
    }

    private Map<String, @Nullable String> partitionValues(String file) {
        return PartitionText.parseFolders(StorePaths.parent(StorePaths.relative(folder, file)));
    }

    private WriteException conflict(String change) {
        return refusal(
                "conflict with another writer, which " + change + " during this run. Nothing was changed: run again");
    }

    private WriteException refusal(String reason) {
        return new WriteException("Cannot write " + folder + ": " + reason);
    }
}
