package io.reactivedata.connector;

import io.reactivedata.block.Schema;
import java.util.List;
import reactor.core.publisher.Mono;

/** A source as one run sees it. It holds nothing that needs closing: tasks open what they read. */
public interface Table {
    Schema schema();

    /**
     * Cuts the input into tasks, in the order of their rows. The cut depends on the request and the input alone, never
     * on threads or memory. A task of a few to a few dozen megabytes is best: the engine groups and splits them further.
     */
    Mono<List<ReadTask>> scan(ScanRequest request);

    /**
     * Lists what the source stands for as this table sees it, whatever the run's filters, each name once and without
     * I/O. It lets a replay, a rebuild or a resume notice that its input has changed. Empty if the table cannot tell.
     */
    default List<InputVersion> inputVersions() {
        return List.of();
    }

    /**
     * Tells whether tasks spend much of their time in {@link RunScope#await}, and their server does not mind many at once.
     * The engine then keeps more of them under way than it has threads.
     */
    default boolean isRemote() {
        return false;
    }
}
