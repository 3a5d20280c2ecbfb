package io.reactivedata.internal.job;

import io.reactivedata.internal.write.Writes;
import reactor.core.publisher.Mono;

/** Runs the writes of a job over one slice of its input after another, with a checkpoint between two. */
public interface Slicer {
    /** Stages and records all slices. The first has been wired, and the last is left to the commit to record. */
    Mono<Void> stageAll(Writes writes, Runnable wireAgain);
}
