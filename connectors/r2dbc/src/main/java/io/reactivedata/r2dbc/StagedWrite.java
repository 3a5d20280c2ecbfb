package io.reactivedata.r2dbc;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.ResumableTransaction;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Keeps the rows of a job with a checkpoint in a table of their own, and moves them in one transaction at the end. */
record StagedWrite(Epoch epoch, Staging staging, BatchWriter writer) implements ResumableTransaction {
    static Mono<ResumableTransaction> resume(Epoch epoch, List<WriteResult> claimed) {
        Session session = epoch.session();
        return epoch.claim()
                .flatMap(open -> session.rollback()
                        .then(
                                open
                                        ? epoch.target()
                                        : Staging.drop(session, Staging.nameFor(epoch))
                                                .then(Mono.empty())))
                .flatMap(target -> {
                    Staging staging = new Staging(epoch, target);
                    BatchWriter writer = new BatchWriter(epoch, target, rowsOf(claimed), staging::insert);
                    return staging.keepOnly(rowsOf(claimed))
                            .then(epoch.beginWriting())
                            .thenReturn(new StagedWrite(epoch, staging, writer));
                });
    }

    private static long rowsOf(List<WriteResult> parts) {
        return parts.stream().mapToLong(WriteResult::rows).sum();
    }

    @Override
    public Flux<WriteResult> secure() {
        return writer.uncut(epoch.session().commit().then(epoch.beginWriting())).thenMany(writer.finish());
    }

    @Override
    public Mono<Void> commit(List<WriteResult> results) {
        long rows = rowsOf(results);
        Mono<Void> moved = epoch.session()
                .commit()
                .then(staging.expect(rows))
                .then(epoch.begin())
                .flatMap(target -> Culprit.guard(epoch, staging.send(0, rows), rows, staging))
                .onErrorMap(error -> Failures.writing(epoch.options(), error))
                .onErrorMap(failure -> new CommitRefusedException(Failures.reason(failure), failure));
        // The rows are published by then, so a table that cannot be dropped is no reason to fail.
        Mono<Void> tidied =
                Staging.drop(epoch.session(), Staging.nameFor(epoch)).onErrorComplete();
        return writer.closeAfter(moved.then(epoch.commit()).then(tidied));
    }

    /** Rows that are secured but not claimed stay until the next run, or until the job is discarded. */
    @Override
    public Mono<Void> suspend(List<WriteResult> claimed) {
        return writer.close();
    }

    @Override
    public Mono<Void> abort(Throwable cause, List<WriteResult> resultsSoFar) {
        return writer.close()
                .then(Session.call(epoch.options().database, session -> Staging.drop(session, Staging.nameFor(epoch))));
    }
}
