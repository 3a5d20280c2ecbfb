package io.reactivedata.internal.wiring;

import io.reactivedata.block.Schema;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.stage.Segment;
import reactor.core.publisher.Mono;

/** Connects the stages of one run. Nothing starts until one of its {@link Outputs} is subscribed. */
public interface Wiring {
    /** Adds every write to the run, and returns the open end of the last pipeline. */
    Segment wire(boolean rowsWanted);

    /** Does the same, and returns the end of the rows, for a run that only fills snapshots with them. */
    default Mono<Void> wireWithoutOutput() {
        return wire(true).end().then();
    }

    Schema outputSchema();

    /** Returns the run's scope, charged to a last operator that makes what the subscriber gets of the blocks. */
    Scope outputScope(String description);

    /** Says that all writes of the run have committed. */
    void committed();
}
