package io.reactivedata.files;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.error.ReadException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The files of a source, and all that arrive later. Its position is the version of each file that it has read.
 *
 * @param schema the columns, or null to take them from the files that are there at first
 */
record FollowedFolder(
        FileSource<?> files, Duration interval, @Nullable Schema schema) implements Source {
    FollowedFolder {
        if (interval.toMillis() < 1) {
            throw new IllegalArgumentException("Cannot look for new files every " + interval);
        }
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        Mono<Schema> columns = Mono.justOrEmpty(Optional.ofNullable(schema).or(request::knownSchema))
                .switchIfEmpty(Mono.defer(() -> inferred(request)));
        // A later file may lack a column.
        return columns.map(found -> Schema.of(found.fields().stream()
                        .map(field -> field.withNullable(true))
                        .toList()))
                .map(found -> new FolderStream(this, found, request.knowing(found)));
    }

    private Mono<Schema> inferred(OpenRequest request) {
        Listing listing = list();
        if (listing.files().isEmpty()) {
            throw new ReadException(
                    "Cannot tell the columns of " + this + ", which has no files yet: pass a schema to follow");
        }
        return new TableOpener(files, listing, request).open().map(Table::schema);
    }

    Listing list() {
        try {
            return Listing.perhapsEmpty(files.fileOptions());
        } catch (IOException e) {
            throw new ReadException("Cannot list " + files.fileOptions() + ": " + Io.reason(e), e);
        }
    }

    @Override
    public boolean isBounded() {
        return false;
    }

    @Override
    public Description describe() {
        return Description.of(FollowConnector.NAME)
                .with("files", files)
                .with("interval", interval)
                .with("schema", schema);
    }

    @Override
    public String toString() {
        return "follow(" + files + ")";
    }
}
