package io.reactivedata.internal.write;

import io.reactivedata.internal.checkpoint.Progress;
import reactor.core.publisher.Mono;

/** A bounded job that earlier runs may have begun. It decides what is left for its {@link Writes} to do. */
public interface Resumable {
    Progress progress();

    /** Stages the rest. The plan has been wired once. */
    Mono<Void> stageRest(Writes writes, Runnable wireAgain);

    /** Records that everything is staged, commits, and records that. */
    Mono<Void> commit(Writes writes);
}
