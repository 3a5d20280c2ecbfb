package io.reactivedata.internal.monitor;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.internal.SecretText;
import io.reactivedata.monitor.WriteStats;
import reactor.core.publisher.Mono;

/** The record of one write's parts, over all its epochs. */
public final class WriteMeter {
    private static final int KEPT_PARTS = 100;

    private final Latest<WriteResult> latest = new Latest<>(KEPT_PARTS);
    private WriteStats.Outcome outcome = WriteStats.Outcome.OPEN;
    private long parts;
    private long rows;
    private long bytes;

    public synchronized void staged(WriteResult part) {
        outcome = WriteStats.Outcome.OPEN;
        parts++;
        rows += part.rows();
        bytes += part.bytes();
        // The details are the sink's own business, and may be large or secret.
        latest.add(new WriteResult(SecretText.hide(part.location()), part.rows(), part.bytes()));
    }

    /** Records the outcome of a commit. */
    public Mono<Void> committing(Mono<Void> commit) {
        return commit.doOnSuccess(done -> settled(WriteStats.Outcome.COMMITTED))
                .doOnError(error -> settled(
                        error instanceof CommitRefusedException
                                ? WriteStats.Outcome.ABORTED
                                : WriteStats.Outcome.UNKNOWN));
    }

    public Mono<Void> aborting(Mono<Void> abort) {
        return abort.doOnTerminate(() -> settled(WriteStats.Outcome.ABORTED));
    }

    public Mono<Void> suspending(Mono<Void> suspension) {
        return suspension.doOnTerminate(() -> settled(WriteStats.Outcome.SUSPENDED));
    }

    private synchronized void settled(WriteStats.Outcome how) {
        outcome = how;
    }

    synchronized WriteStats stats(int operator) {
        return new WriteStats(operator, outcome, parts, rows, bytes, latest.items());
    }
}
