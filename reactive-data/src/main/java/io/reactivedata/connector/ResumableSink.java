package io.reactivedata.connector;

import io.reactivedata.block.WriteResult;
import java.util.List;
import reactor.core.publisher.Mono;

/** A sink whose staged parts can outlive the process, so that a job with a checkpoint can write to it. */
public interface ResumableSink extends Sink {
    /**
     * Begins a transaction, or takes up the one that an earlier run of the job left. Whatever that run staged beyond the
     * claimed parts is discarded. Completing empty declines the write, which is also the answer if it has committed.
     *
     * @param claimed the parts that the checkpoint has recorded, in order; none for a new job
     */
    Mono<ResumableTransaction> resume(WriteContext context, List<WriteResult> claimed);

    /** Removes whatever a job has staged and not committed, because it will not be resumed. */
    Mono<Void> discard(String jobId);
}
