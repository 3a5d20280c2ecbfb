package io.reactivedata.internal.job;

import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.write.Resumable;
import io.reactivedata.internal.write.Writes;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Stages and commits what the earlier runs of a bounded job with a checkpoint have left to do. */
public final class Resumption implements Resumable {
    private final Ledger ledger;
    private final Scope scope;
    private final @Nullable Slicer slicer;

    /** @param slicer null if the plan needs all its input at once */
    public Resumption(Ledger ledger, @Nullable Slicer slicer, Scope scope) {
        this.ledger = ledger;
        this.slicer = slicer;
        this.scope = scope;
    }

    @Override
    public Progress progress() {
        return ledger.progress();
    }

    @Override
    public Mono<Void> stageRest(Writes writes, Runnable wireAgain) {
        if (progress().phase() != Progress.Phase.READING) {
            return Mono.empty();
        }
        Mono<Void> staging = slicer == null ? writes.runAll() : slicer.stageAll(writes, wireAgain);
        return staging.then(Mono.defer(() -> writes.secure(true)));
    }

    @Override
    public Mono<Void> commit(Writes writes) {
        Progress.Phase phase = progress().phase();
        if (phase == Progress.Phase.FINISHED) {
            return Mono.empty();
        }
        Mono<Void> staged = phase == Progress.Phase.COMMITTING
                ? Mono.empty()
                : writes.finishRejects().then(toTheEnd(() -> {
                    writes.secureRejects();
                    ledger.record(new Progress(Progress.Phase.COMMITTING, Map.of(), writes.claim()));
                }));
        return writes.commitAfter(staged)
                .then(toTheEnd(() -> ledger.record(progress().finished())));
    }

    private Mono<Void> toTheEnd(Runnable work) {
        return scope.toTheEnd(() -> Mono.fromRunnable(work));
    }
}
