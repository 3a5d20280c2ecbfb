package io.reactivedata.internal.write;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.PartWriter;
import io.reactivedata.internal.flow.OrderedMerge;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.flow.Window;
import io.reactivedata.internal.monitor.Probe;
import io.reactivedata.internal.monitor.TaskSize;
import io.reactivedata.internal.operator.Limit;
import io.reactivedata.internal.operator.Regroup;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.stage.FanOut;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** A write of a plan, as it runs: chunks of rows are encoded on all workers, and appended in order. */
public final class StagedWrite {
    private final SinkSession session;
    private final int concurrency;
    private final List<RejectLog.Inlet> rejects;
    private final Scope scope;
    private final AtomicBoolean started = new AtomicBoolean();
    private Sinks.Empty<Void> staged = Sinks.empty();
    private boolean inEpochs;
    private long rejectedBefore;
    private Flux<Block> rows = Flux.empty();
    private @Nullable Subscription onwardRows;
    private @Nullable Mono<Void> elsewhere;
    private Consumer<WriteResult> listener = part -> {};

    StagedWrite(SinkSession session, int concurrency, List<RejectLog.Inlet> rejects, Scope scope) {
        this.session = session;
        this.concurrency = concurrency;
        this.rejects = rejects;
        this.scope = scope;
    }

    SinkSession session() {
        return session;
    }

    /** Readies the write for another slice, once it has staged the last. */
    StagedWrite again() {
        staged = Sinks.empty();
        started.set(false);
        return this;
    }

    /** Begins an epoch. Its rows are made even if the sink declines them, since windows must see them all. */
    Mono<Void> beginEpoch(long epoch) {
        inEpochs = true;
        rejectedBefore = rejectedRows();
        return session.begin(epoch);
    }

    /** Sets what is told of each part, beginning with those of earlier runs. */
    public void onPart(Consumer<WriteResult> partListener) {
        listener = partListener;
        if (session.isResumable()) {
            session.parts().forEach(partListener);
        }
    }

    /** Sets the rows, and returns those that go on after the write. Cancelling those lets the write finish. */
    public Flux<Block> taking(Flux<Block> input, boolean rowsGoOn, SpillArea spillArea) {
        rows = counted(input);
        if (!rowsGoOn) {
            return Flux.empty();
        }
        FanOut fanOut = new FanOut(rows, scope, spillArea);
        rows = fanOut.branch();
        FanOut.Branch onward = fanOut.branch();
        onwardRows = onward;
        return onward.doOnSubscribe(subscription -> start());
    }

    /**
     * Sets the work of a write on a cluster, which starts when the write is finished.
     *
     * @param missingTasks runs those tasks of the {@link #round} that have not run for the sake of later steps
     * @param input the rows in this process, for a sink without rounds
     */
    public void onCluster(Mono<Void> missingTasks, Flux<Block> input) {
        elsewhere = missingTasks;
        rows = counted(input);
    }

    /** Returns how other processes stage the rows, unless the sink takes one writer or has declined. */
    public Optional<Round> round() {
        return session.round(part -> listener.accept(part));
    }

    public boolean hasDeclined() {
        return !session.isOpen();
    }

    private Flux<Block> counted(Flux<Block> input) {
        return Probe.into(scope.meter(), input).map(scope.meter()::count);
    }

    boolean startsAtOnce() {
        return onwardRows == null && elsewhere == null;
    }

    void start() {
        if (started.compareAndSet(false, true)) {
            session.writer()
                    .map(writer -> stage(writer))
                    .orElseGet(() -> (inEpochs ? rows : new Limit(0).apply(rows)).then())
                    .contextWrite(scope.context())
                    .subscribe(null, scope::fail, staged::tryEmitEmpty);
        }
    }

    /** Completes when all rows are staged. To be called once nothing after this write needs its rows. */
    Mono<Void> finish() {
        if (onwardRows != null) {
            onwardRows.cancel();
        }
        start();
        return staged.asMono();
    }

    /** Finishes the open parts for a checkpoint. */
    Mono<Void> secure(boolean last) {
        Mono<Void> finished = session.writer()
                .filter(writer -> last)
                .map(writer -> recording(writer::finish))
                .orElse(Mono.empty());
        return finished.then(recording(session::secure));
    }

    public Written written() {
        return Written.of(session.parts(), rejectedRows() - rejectedBefore);
    }

    long rejectedRows() {
        return session.earlierRejectedRows()
                + rejects.stream().mapToLong(RejectLog.Inlet::count).sum();
    }

    private Mono<Void> stage(PartWriter<?> writer) {
        Mono<Void> appended = elsewhere != null && round().isPresent()
                ? elsewhere.then(Mono.fromRunnable(session::endRound))
                : append(writer);
        return appended.then(session.isResumable() ? Mono.empty() : recording(writer::finish));
    }

    private <C> Mono<Void> append(PartWriter<C> writer) {
        Flux<Task<C>> encodings = Flux.defer(
                        () -> Regroup.every(rows, Math.max(1, writer.chunkRows()), writer.chunkBytes()))
                .map(chunk -> encoding(writer, chunk));
        Window window = new Window(concurrency + 1, concurrency + 1);
        return new OrderedMerge<>("write(" + session.sink() + ")", encodings, concurrency, window, scope)
                .concatMap(encoded -> recording(() -> writer.append(encoded)), 0)
                .then();
    }

    private <C> Task<C> encoding(PartWriter<C> writer, List<Block> chunk) {
        long bytes = chunk.stream().mapToLong(Block::bytes).sum();
        TaskSize size = TaskSize.of(chunk.stream().mapToLong(Block::rowCount).sum(), bytes);
        Mono<C> encoded = Mono.fromCallable(() -> requireNonNull(writer.encode(chunk), "encode returned null"));
        return new Task<>(bytes, scope.onWorker(encoded.onErrorMap(session::failure)), done -> bytes, size);
    }

    /** Records parts where they are emitted, so that a cancel on their way cannot hide one from the abort. */
    private Mono<Void> recording(Supplier<Flux<WriteResult>> call) {
        return scope.onWaiter(() -> Flux.defer(call).doOnNext(session::record).onErrorMap(session::failure))
                .doOnNext(listener)
                .then();
    }
}
