package io.reactivedata.internal.write;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.DistributedTransaction;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.connector.ResumableSink;
import io.reactivedata.connector.ResumableTransaction;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Transaction;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.DataException;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.WriteException;
import io.reactivedata.error.internal.Causes;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.monitor.WriteMeter;
import io.reactivedata.internal.plan.SentColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One run's dealings with one sink: the transaction, and the record of its parts that the commit is made from. */
final class SinkSession {
    private final Sink sink;
    private final @Nullable Progress earlier;
    private final Scope scope;
    private final WriteMeter meter;
    private final List<WriteResult> parts = Collections.synchronizedList(new ArrayList<>());
    private volatile WriteContext context;
    private volatile List<WriteResult> claimed;
    private volatile @Nullable Transaction transaction;
    private volatile @Nullable PartWriter<?> writer;
    private @Nullable Round round;

    /** @param earlier how far earlier runs of the job have come, or null if it has no checkpoint */
    SinkSession(Sink sink, WriteContext context, @Nullable Progress earlier, Scope scope) {
        this.sink = sink;
        this.context = context;
        this.scope = scope;
        this.meter = scope.meter().write();
        this.earlier = earlier;
        this.claimed = stagedEarlier().parts();
        claimed.forEach(this::record);
    }

    Sink sink() {
        return sink;
    }

    /** Begins the transaction. A run that ends meanwhile waits for it, or there would be nothing to abort. */
    Mono<Void> begin() {
        return scope.undivided(Mono.defer(this::beginOrResume).doOnNext(this::open))
                .onErrorMap(this::failure)
                .then();
    }

    /** Begins the transaction of a stream's epoch, once the one before has been committed. */
    Mono<Void> begin(long epoch) {
        parts.clear();
        context = new WriteContext(
                context.jobId(), context.write(), epoch, context.schema(), context.inputs(), context.workers());
        return begin();
    }

    private Mono<? extends Transaction> beginOrResume() {
        if (earlier == null) {
            return sink.begin(context);
        }
        if (earlier.phase() == Progress.Phase.FINISHED || stagedEarlier().declined()) {
            return Mono.empty();
        }
        // Once all is staged, declining means that the parts have been committed. Before, it means that they are gone.
        Mono<ResumableTransaction> declined =
                earlier.phase() == Progress.Phase.READING ? Mono.fromRunnable(parts::clear) : Mono.empty();
        return ((ResumableSink) sink).resume(context, claimed).switchIfEmpty(declined);
    }

    private Progress.Staged stagedEarlier() {
        return earlier == null ? Progress.Staged.NOTHING : earlier.sink(context.write());
    }

    long earlierRejectedRows() {
        return stagedEarlier().rejectedRows();
    }

    boolean isResumable() {
        return earlier != null;
    }

    Flux<WriteResult> secure() {
        return transaction instanceof ResumableTransaction open ? open.secure() : Flux.empty();
    }

    /** Adds what the sink holds to a checkpoint's record. */
    void claim(long rejectedRows, Map<Integer, Progress.Staged> sinks) {
        claimed = parts();
        sinks.put(context.write(), new Progress.Staged(!isOpen(), claimed, rejectedRows));
    }

    private void open(Transaction begun) {
        transaction = begun;
        writer = begun.writer();
    }

    /** Returns the writer, or nothing if the sink has declined. */
    Optional<PartWriter<?>> writer() {
        return Optional.ofNullable(writer);
    }

    /** Returns the open round, and begins one if the sink has rounds. */
    synchronized Optional<Round> round(Consumer<WriteResult> listener) {
        if (round == null && transaction instanceof DistributedTransaction open) {
            Consumer<WriteResult> recorder = this::record;
            round = open.distribute()
                    .map(writers -> new Round(open, writers, recorder.andThen(listener)))
                    .orElse(null);
        }
        return Optional.ofNullable(round);
    }

    synchronized void endRound() {
        if (round != null) {
            round.end();
            round = null;
        }
    }

    boolean isOpen() {
        return transaction != null;
    }

    void record(WriteResult part) {
        parts.add(part);
        meter.staged(part);
    }

    List<WriteResult> parts() {
        return List.copyOf(parts);
    }

    Mono<Void> commit() {
        return settle(open -> meter.committing(open.commit(parts())));
    }

    /** Never fails: what goes wrong is added to the cause, which matters more. */
    Mono<Void> abort(Throwable cause) {
        Function<Transaction, Mono<Void>> giveUp = open -> isResumable()
                ? meter.suspending(((ResumableTransaction) open).suspend(claimed))
                : meter.aborting(open.abort(cause, parts()));
        return settle(giveUp).onErrorResume(error -> {
            cause.addSuppressed(new WriteException("Cannot abort " + sink + ": " + Causes.describe(error), error));
            return Mono.empty();
        });
    }

    /** Tells the sink the outcome, unless it has been told. */
    private Mono<Void> settle(Function<Transaction, Mono<Void>> outcome) {
        return Mono.defer(() -> {
            Transaction open = transaction;
            transaction = null;
            writer = null;
            return open == null ? Mono.empty() : scope.toTheEnd(() -> outcome.apply(open));
        });
    }

    DataException failure(Throwable error) {
        if (error instanceof SchemaException refusal) {
            return SentColumns.blame(refusal, context.inputs());
        }
        return error instanceof DataException known
                ? known
                : new WriteException("Cannot write to " + sink + ": " + Causes.describe(error), error);
    }
}
