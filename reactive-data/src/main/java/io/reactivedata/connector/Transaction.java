package io.reactivedata.connector;

import io.reactivedata.block.WriteResult;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * One epoch of one write. Parts are staged out of sight, and then the sink is told once: {@link #commit} or
 * {@link #abort}. Neither is called while a call to the writer is running, and neither is cancelled.
 */
public interface Transaction {
    /** Returns the writer that stages the parts, the same one each time. */
    PartWriter<?> writer();

    /**
     * Publishes the parts, all or nothing. Called only when every sink of the run has staged all its rows.
     *
     * <p>Failing with a {@link CommitRefusedException} says that nothing was published, and the sink has cleaned up. After
     * any other failure the outcome counts as unknown. No abort follows either.
     */
    Mono<Void> commit(List<WriteResult> results);

    /** Discards the finished parts and any that the writer left open. After a cancel, the cause is a {@code CancellationException}. */
    Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar);
}
