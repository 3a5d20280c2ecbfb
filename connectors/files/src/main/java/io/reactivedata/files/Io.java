package io.reactivedata.files;

import io.reactivedata.connector.RunScope;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Waits for a store on a worker, and words its failures. The local store answers on the same thread. */
final class Io {
    private static final int OPERATIONS_AT_ONCE = 32;

    private Io() {}

    static <T> Optional<T> find(Mono<T> operation) throws IOException {
        try {
            return RunScope.current().await(operation);
        } catch (RuntimeException e) {
            if (Exceptions.unwrap(e) instanceof IOException cause) {
                throw cause;
            }
            throw e;
        }
    }

    static <T> T get(Mono<T> operation) throws IOException {
        return find(operation).orElseThrow();
    }

    static void await(Mono<Void> operation) throws IOException {
        find(operation);
    }

    /** Runs an operation for each item, side by side where the store is far away, and returns what they emit in order. */
    static <T, R> List<R> each(Collection<T> items, Function<T, Mono<R>> operation) throws IOException {
        return get(Flux.fromIterable(items)
                .flatMapSequential(operation, OPERATIONS_AT_ONCE)
                .collectList());
    }

    /** Cleans up where a failure must not change the outcome, because the next writer clears what is left. */
    static void tidy(Action cleanup) {
        try {
            cleanup.run();
        } catch (IOException | RuntimeException e) {
            System.getLogger(Io.class.getPackageName())
                    .log(System.Logger.Level.DEBUG, "Cannot tidy up after a write", e);
        }
    }

    interface Action {
        void run() throws IOException;
    }

    /** Returns why an operation failed. The message of some exceptions is no more than a path. */
    static String reason(Throwable failure) {
        if (failure instanceof AccessDeniedException denied) {
            return "permission denied for " + denied.getFile();
        }
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (failure instanceof FileAlreadyExistsException taken) {
            return taken.getFile() + " is in the way";
        }
        if (failure instanceof FileSystemLoopException loop) {
            return "the link " + loop.getFile() + " leads to a folder above itself";
        }
        return failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }
}
