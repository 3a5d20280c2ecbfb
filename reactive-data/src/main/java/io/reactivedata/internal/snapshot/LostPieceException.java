package io.reactivedata.internal.snapshot;

import io.reactivedata.error.DataException;
import io.reactivedata.internal.monitor.TaskMeter;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import reactor.core.publisher.Mono;

/** A piece of a snapshot cannot be read back, and has to be computed again. */
final class LostPieceException extends DataException {
    private static final long serialVersionUID = 1;

    LostPieceException(IOException cause) {
        super(
                "A piece of a snapshot is lost: " + cause.getMessage()
                        + (cause instanceof NoSuchFileException ? " was deleted" : ""),
                cause);
    }

    /** Counts the rebuild as another attempt of the task that subscribes. */
    Mono<Void> countAttempt() {
        return Mono.deferContextual(context -> {
            TaskMeter.in(context).ifPresent(task -> task.newAttempt(this));
            return Mono.empty();
        });
    }
}
