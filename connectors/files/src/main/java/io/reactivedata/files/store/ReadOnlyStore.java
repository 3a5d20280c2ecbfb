package io.reactivedata.files.store;

import java.io.IOException;
import reactor.core.publisher.Mono;

/** A store that files can only be read from. */
public abstract class ReadOnlyStore implements Store {
    /** Why a write fails. */
    public static final String REASON = "files can only be read from there";

    @Override
    public final Mono<StagedFile> stage(String staged, String path) {
        return refuse();
    }

    @Override
    public final Mono<Void> publish(String staged, String path) {
        return refuse();
    }

    @Override
    public final Mono<Void> createIfAbsent(String staged, String path, StoreLease lease) {
        return refuse();
    }

    @Override
    public final Mono<Void> delete(String path) {
        return refuse();
    }

    @Override
    public final Mono<Void> sync(String folder) {
        return refuse();
    }

    @Override
    public final Mono<StoreLease> lease(String path) {
        return refuse();
    }

    private static <T> Mono<T> refuse() {
        return Mono.error(new IOException(REASON));
    }
}
