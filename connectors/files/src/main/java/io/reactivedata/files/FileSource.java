package io.reactivedata.files;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.NamedConnection;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.error.ReadException;
import io.reactivedata.files.store.StoreConnection;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import reactor.core.publisher.Mono;

/**
 * A source of files in one format. This class finds the files, prunes partitions and unites the files' columns by name.
 * A format says only what is in each file. Every option returns a copy.
 *
 * <p>Rows come in the order of the files' paths, and then of each file. Opening the source lists the files and reads
 * footers or samples; the rest is read on demand, by several tasks at once, which a cancel closes. A file that is
 * missing, damaged, or replaced after it was listed fails the run with a {@link ReadException} that names it.
 *
 * @param <S> the format's own source class, which every option returns
 */
public abstract class FileSource<S extends FileSource<S>> implements Source {
    private static final long serialVersionUID = 1;

    private final FileSourceOptions options;

    protected FileSource(FileSourceOptions options) {
        this.options = options;
    }

    protected final FileSourceOptions fileOptions() {
        return options;
    }

    /** Returns a copy of this source with other shared options. */
    protected abstract S withFileOptions(FileSourceOptions changed);

    /**
     * Reads the footers or samples of the files, and returns one outcome for each, in their order. There is at least
     * one file, and it has no bytes only if no file has any.
     */
    protected abstract Mono<List<InspectedFile>> inspect(List<InputFile> files, OpenRequest request);

    /** Tells whether a file of no bytes counts. In most formats it adds nothing, and is left out. */
    protected boolean readsEmptyFiles() {
        return false;
    }

    /** Returns the types that the format's own options give columns. They hold for {@code key=value} folders too. */
    protected Map<String, DataType> statedTypes() {
        return Map.of();
    }

    /** Does blocking work for each file on all the request's workers, and returns the outcomes in order. */
    protected static <T> Mono<List<T>> forEachFile(List<InputFile> files, OpenRequest request, FileFunction<T> work) {
        return Parallel.map(files.size(), request.workers(), i -> {
            try {
                return work.apply(files.get(i));
            } catch (IOException e) {
                throw files.get(i).failure(e);
            }
        });
    }

    /** Returns a source that reads a stream as one file, through a temporary copy. The path only names it in errors. */
    protected final Source spooling(InputStream stream) {
        return new SpooledSource(this, stream);
    }

    /** Blocking work on one file. */
    protected interface FileFunction<T> {
        T apply(InputFile file) throws IOException;
    }

    /** Sets the credentials and client with which the files are reached. Lineage holds only their name. */
    public final S connection(String name, StoreConnection connection) {
        return withFileOptions(options.withConnection(new NamedConnection<>(name, connection)));
    }

    /** Adds a last column with the absolute path or URI of each row's file. */
    public final S fileNameColumn(String column) {
        return withFileOptions(options.withFileNameColumn(column));
    }

    /** Sets the type of a {@code key=value} partition column, instead of inferring it. */
    public final S partitionType(String key, DataType type) {
        return withFileOptions(options.withPartitionType(key, type));
    }

    /** Makes no columns of {@code key=value} folders. */
    public final S ignorePartitions() {
        return withFileOptions(options.withoutPartitions());
    }

    /**
     * Returns an unbounded source of these files and all that arrive later, with the columns of those that are there at
     * first. It takes a file once two looks, an interval apart, have found it the same. A file must not change after that.
     */
    public final Source follow(Duration interval) {
        return new FollowedFolder(this, interval, null);
    }

    /** Does the same with given columns, so the folder may be empty at first. Other columns are left out. */
    public final Source follow(Duration interval, Schema schema) {
        return new FollowedFolder(this, interval, Objects.requireNonNull(schema, "schema"));
    }

    @Override
    public final Mono<Table> open(OpenRequest request) {
        return Mono.fromCallable(() -> Listing.of(options))
                .onErrorMap(
                        IOException.class, e -> new ReadException("Cannot list " + options + ": " + Io.reason(e), e))
                .flatMap(listing -> new TableOpener(this, listing, request).open());
    }
}
