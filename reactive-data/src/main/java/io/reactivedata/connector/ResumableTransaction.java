package io.reactivedata.connector;

import io.reactivedata.block.WriteResult;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A transaction that several runs may stage, one after another. It ends with a {@link #commit} of the parts of them all, or
 * with {@link #suspend}. A commit that fails keeps the parts, so that the next run can try again.
 */
public interface ResumableTransaction extends Transaction {
    /**
     * Finishes the open parts and emits them, and completes once all parts would outlast a loss of power. Called between
     * the writer's appends, and after its {@link PartWriter#finish finish}.
     */
    Flux<WriteResult> secure();

    /** Lets go of the transaction and of all its parts but the claimed ones. Called in place of an abort. */
    Mono<Void> suspend(List<WriteResult> claimed);
}
