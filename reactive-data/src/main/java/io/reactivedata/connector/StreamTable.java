package io.reactivedata.connector;

import java.util.List;
import java.util.Map;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * What a source that is not {@link Source#isBounded bounded} opens. A run takes its rows in epochs of whole {@link
 * Increment}s. A position is text by key, such as an offset for each partition. It is stored in checkpoints, so what it
 * means must never change.
 */
public interface StreamTable extends Table {
    /**
     * Emits what comes after a position, as it is requested, one at a time. It is subscribed once, on a thread that may
     * block for a moment, and cancelled when the run ends. Completing ends the stream for good.
     *
     * @param position all that earlier runs have committed; empty if there were none, or the job has no checkpoint
     */
    Flux<Increment> follow(ScanRequest request, Map<String, String> position);

    /**
     * Emits exactly the rows of an epoch again, in any increments, or fails if they are gone. Called before {@link #follow},
     * and only if the source {@link Source#isRepeatable is repeatable}.
     *
     * @param from for each key, the first {@link Increment#from} of the epoch
     * @param to for each key, its last {@link Increment#to}
     */
    Flux<Increment> replay(ScanRequest request, Map<String, String> from, Map<String, String> to);

    /** Says that all sinks have committed the rows up to these parts of the position. Called only while following. */
    default Mono<Void> acknowledge(Map<String, String> reached) {
        return Mono.empty();
    }

    /**
     * Prepares for a graceful stop. A stream that cannot leave what it has taken to a later run emits that, completes, and
     * returns true here. Any other is simply asked for no more.
     */
    default boolean drain() {
        return false;
    }

    /** A stream has no tasks to plan. */
    @Override
    default Mono<List<ReadTask>> scan(ScanRequest request) {
        return Mono.just(List.of());
    }
}
