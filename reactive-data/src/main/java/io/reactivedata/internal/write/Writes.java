package io.reactivedata.internal.write;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.CommitException;
import io.reactivedata.connector.CommitRefusedException;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.WriteContext;
import io.reactivedata.error.DataException;
import io.reactivedata.error.WriteException;
import io.reactivedata.error.internal.Causes;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.operator.OpenMappers;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** The sinks of one run. None commits until all have staged everything, and each is told its outcome once. */
public final class Writes {
    private final Scope scope;
    private final boolean goesOnLater;
    private final @Nullable Resumable resumption;
    private final Map<Op, StagedWrite> writes = new LinkedHashMap<>();
    private final Map<Rejects, RejectLog> logs = new LinkedHashMap<>();
    private final Deque<Supplier<Mono<Void>>> lastFirst = new ArrayDeque<>();
    private @Nullable String jobId;

    /** @param checkpointedId the job's id, if it has a checkpoint */
    public Writes(Scope scope, @Nullable String checkpointedId, @Nullable Resumable resumption) {
        this.scope = scope;
        this.jobId = checkpointedId;
        this.goesOnLater = checkpointedId != null;
        this.resumption = resumption;
    }

    /** Adds a write, after all those whose rows it takes, or readies it for another slice. */
    public synchronized StagedWrite add(Step step, Schema schema, Ancestry ancestry, int threads, OperatorMeter meter) {
        StagedWrite known = writes.get(step.op());
        if (known != null) {
            return known.again();
        }
        Scope own = scope.chargedTo(meter);
        SinkSession session = session(
                ((RowOps.WriteTo) step.op()).sink(), schema, List.copyOf(ancestry.tables()), own.scheduler(), own);
        int concurrency = step.concurrency() > 0 ? step.concurrency() : threads;
        StagedWrite write = new StagedWrite(session, concurrency, List.copyOf(ancestry.rejects()), own);
        writes.put(step.op(), write);
        finishWith(write::finish);
        return write;
    }

    /** Adds something that must have all its rows, after all the writes whose rows it takes. */
    public synchronized void finishWith(Supplier<Mono<Void>> finish) {
        lastFirst.addFirst(finish);
    }

    private synchronized List<Supplier<Mono<Void>>> finishes() {
        return List.copyOf(lastFirst);
    }

    public synchronized RejectLog logOf(Rejects rejects) {
        // Workers wait while rejects are written, so the writing must not wait for workers.
        return logs.computeIfAbsent(
                rejects,
                unused -> new RejectLog(
                        rejects,
                        session(rejects.sink(), Rejects.SCHEMA, List.of(), Schedulers.immediate(), scope),
                        scope));
    }

    private SinkSession session(Sink sink, Schema schema, List<Table> inputs, Scheduler workers, Scope own) {
        if (jobId == null) {
            jobId = UUID.randomUUID().toString();
        }
        int number = writes.size() + logs.size();
        WriteContext context = new WriteContext(jobId, number, 0, schema, inputs, workers);
        return new SinkSession(sink, context, resumption == null ? null : resumption.progress(), own);
    }

    public synchronized StagedWrite of(Plan.Then node) {
        return requireNonNull(writes.get(node.step().op()));
    }

    public synchronized List<StagedWrite> all() {
        return List.copyOf(writes.values());
    }

    private synchronized List<RejectLog> logs() {
        return List.copyOf(logs.values());
    }

    /** Returns the sessions in the order of their commits. Rejects go first: no good row lands while bad ones are lost. */
    private List<SinkSession> sessions() {
        return Stream.concat(
                        logs().stream().map(RejectLog::session), all().stream().map(StagedWrite::session))
                .toList();
    }

    public Mono<Void> begin() {
        return inTurn(sessions(), SinkSession::begin);
    }

    /** Begins an epoch of a stream. A sink may decline only a replayed one, or its rows would be acknowledged and lost. */
    public Mono<Void> beginEpoch(long epoch, boolean isReplay) {
        return inTurn(logs(), log -> log.session().begin(epoch))
                .then(inTurn(all(), write -> write.beginEpoch(epoch)))
                .then(
                        inTurn(
                                sessions(),
                                session -> isReplay || session.isOpen()
                                        ? Mono.empty()
                                        : Mono.error(
                                                new WriteException(
                                                        "Cannot stream into " + session.sink()
                                                                + ": it declines the rows of epoch " + epoch
                                                                + ", as the mode IGNORE does where there is data. Choose another mode or place"))));
    }

    /** Stages all that a job writes. It has been wired once, and is wired again for each further slice. */
    public Mono<Void> stageAll(Runnable wireAgain) {
        return resumption == null ? runAll() : resumption.stageRest(this, wireAgain);
    }

    /** Runs the writes side by side, and completes when they have taken all the rows that they are wired to. */
    public Mono<Void> runAll() {
        return Mono.fromRunnable(
                        () -> all().stream().filter(StagedWrite::startsAtOnce).forEach(StagedWrite::start))
                .then(finish());
    }

    /** Does the same for one slice after another, and between two secures the parts, calls what may block, and wires anew. */
    public Mono<Void> runInSlices(BooleanSupplier isLast, Runnable record, Runnable wireNext) {
        Mono<Void> checkpoint = Mono.defer(() -> secure(false))
                .then(scope.onWaiter(() -> Mono.fromRunnable(record)).then())
                .then(Mono.fromRunnable(wireNext));
        return Mono.defer(this::runAll)
                .then(Mono.fromSupplier(isLast::getAsBoolean))
                .delayUntil(last -> last ? Mono.empty() : checkpoint)
                .repeat()
                .takeUntil(last -> last)
                .then();
    }

    /** Completes when all writes are staged, also those whose rows a limit no longer wanted. */
    public Mono<Void> finish() {
        // A later write may still need the rows of an earlier one.
        return Mono.defer(() -> inTurn(finishes(), Supplier::get));
    }

    /** Makes the parts of the writes durable for a checkpoint, between two slices or after the last. */
    public Mono<Void> secure(boolean last) {
        return inTurn(all(), write -> write.secure(last));
    }

    /** Does the same for the rejects, and blocks meanwhile. */
    public void secureRejects() {
        logs().forEach(RejectLog::secure);
    }

    public Mono<Void> finishRejects() {
        return inTurn(logs(), RejectLog::finish);
    }

    /** Returns what each sink holds for a checkpoint to record. From now on a failure keeps it. */
    public Map<Integer, Progress.Staged> claim() {
        Map<Integer, Progress.Staged> sinks = new HashMap<>();
        logs().forEach(log -> log.session().claim(log.count(), sinks));
        all().forEach(write -> write.session().claim(write.rejectedRows(), sinks));
        return sinks;
    }

    /**
     * Stops the run and closes its mappers, so that no sink hears its outcome while rows still move. Then commits or, given
     * a cause, aborts. Fails with what the subscriber should be told.
     */
    public Mono<Void> stopAndSettle(OpenMappers mappers, @Nullable Throwable cause) {
        return scope.stop().then(mappers.close(scope, cause)).flatMap(outcome -> settle(outcome.orElse(null)));
    }

    private Mono<Void> settle(@Nullable Throwable cause) {
        if (cause != null) {
            boolean known = cause instanceof DataException || cause instanceof CancellationException;
            return abort(known ? cause : new DataException("The run failed: " + Causes.describe(cause), cause));
        }
        return resumption == null ? commitAfter(finishRejects()) : resumption.commit(this);
    }

    /** Commits each sink in turn, or none if the preparation fails. */
    public Mono<Void> commitAfter(Mono<Void> preparation) {
        List<Sink> committed = new ArrayList<>();
        Function<SinkSession, Mono<Void>> commit = session -> session.commit()
                .doOnSuccess(done -> committed.add(session.sink()))
                .onErrorResume(error -> abortAfterCommit(session.sink(), error, committed));
        return preparation.onErrorResume(this::abortOpen).then(inTurn(openSessions(), commit));
    }

    private Mono<Void> abortAfterCommit(Sink failed, Throwable error, List<Sink> committed) {
        List<Sink> aborted = new ArrayList<>();
        List<Sink> unknown = new ArrayList<>();
        (error instanceof CommitRefusedException ? aborted : unknown).add(failed);
        openSessions().forEach(session -> aborted.add(session.sink()));
        return abortOpen(new CommitException(failed, error, committed, aborted, unknown));
    }

    /** Commits the rejects that there are, unless the job will go on with them, aborts all else, and fails with the cause. */
    private Mono<Void> abort(Throwable cause) {
        if (goesOnLater) {
            return abortOpen(cause);
        }
        List<RejectLog> used = logs().stream().filter(log -> log.count() > 0).toList();
        Function<RejectLog, Mono<Void>> keep =
                log -> log.finish().then(log.session().commit()).onErrorResume(error -> {
                    cause.addSuppressed(new WriteException(
                            "Cannot keep the rejects in " + log.session().sink() + ": " + Causes.describe(error),
                            error));
                    return Mono.empty();
                });
        return inTurn(used, keep).then(abortOpen(cause));
    }

    private Mono<Void> abortOpen(Throwable cause) {
        return inTurn(sessions(), session -> session.abort(cause)).then(Mono.error(cause));
    }

    private List<SinkSession> openSessions() {
        return sessions().stream().filter(SinkSession::isOpen).toList();
    }

    private static <T> Mono<Void> inTurn(List<T> items, Function<T, Mono<Void>> action) {
        // With a prefetch, concatMap loops instead of recursing over actions that complete at once.
        return Flux.fromIterable(items).concatMap(action, 1).then();
    }
}
