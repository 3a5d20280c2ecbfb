package io.reactivedata.files;

import io.reactivedata.connector.Table;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.WriteException;
import io.reactivedata.files.store.Store;
import io.reactivedata.files.store.StoreEntry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One file at the sink's own path. */
final class FileDestination implements Destination {
    private final FileSink<?> sink;
    private final WriteContext context;
    private final Store store;
    private final String path;
    private Optional<StoreEntry> before = Optional.empty();

    FileDestination(FileSink<?> sink, WriteContext context, Store store, String path) {
        this.sink = sink;
        this.context = context;
        this.store = store;
        this.path = path;
    }

    @Override
    public String folder() {
        return StorePaths.parent(path);
    }

    @Override
    public boolean begin() throws IOException {
        SaveMode mode = sink.fileOptions().mode;
        if (mode == SaveMode.APPEND || context.epoch() > 0) {
            throw refusal("a single file cannot be appended to. Write to a folder");
        }
        before = Io.find(store.describe(path));
        if (before.isEmpty()) {
            return true;
        }
        if (mode == SaveMode.IGNORE) {
            return false;
        }
        if (mode == SaveMode.FAIL_IF_EXISTS) {
            throw refusal("the file exists. Set mode to OVERWRITE or IGNORE, or choose another path");
        }
        if (before.get().kind() != StoreEntry.Kind.FILE || !sink.isDataFile(StorePaths.name(path))) {
            throw refusal(
                    "what is there is not a " + sink.extension() + " file, so it is not overwritten. Remove it first");
        }
        checkOwnInput(InputFile.of(before.get()));
        return true;
    }

    private void checkOwnInput(InputFile existing) throws IOException {
        for (Table input : context.inputs()) {
            if (input instanceof FileTable table) {
                for (InputFile read : new OwnInputs(store).among(table.files(), path, List.of(path))) {
                    if (!read.equals(existing)) {
                        throw conflict();
                    }
                    new ColumnCheck(sink, context.schema()).checkReplacing(table, folder());
                }
            }
        }
    }

    @Override
    public String fileName(long index) {
        return StorePaths.name(path);
    }

    @Override
    public boolean needsFile() {
        return true;
    }

    @Override
    public Optional<List<String>> plan(List<String> added) throws IOException {
        if (!Io.find(store.describe(path)).equals(before)) {
            throw conflict();
        }
        return Optional.of(List.of());
    }

    private WriteException conflict() {
        return refusal("conflict with another writer, which changed the file during this run. Run again");
    }

    private WriteException refusal(String reason) {
        return new WriteException("Cannot write " + path + ": " + reason);
    }
}
