package io.reactivedata.internal.job;

import static java.util.Objects.requireNonNull;

import io.reactivedata.connector.Increment;
import io.reactivedata.internal.checkpoint.Advance;
import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.StreamProgress;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.Boundedness;
import io.reactivedata.internal.plan.Graph;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.write.Writes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Runs a plan without an end as one bounded dataflow after another. Each epoch is staged, recorded in the checkpoint,
 * committed, and only then acknowledged. One that was recorded and perhaps not committed is replayed first.
 */
public final class Epochs {
    private static final Duration WRITING_INTERVAL = Duration.ofSeconds(10);
    private static final Duration READING_INTERVAL = Duration.ofSeconds(1);

    private final JobSpec job;
    private final @Nullable Ledger ledger;
    private final Writes writes;
    private final Scope scope;
    private final boolean hasWrites;
    private final boolean startsWithBoundedRows;
    private final Map<Integer, StreamInput> inputs = new TreeMap<>();
    private final States states;
    private final long firstNumber;
    private volatile long number;
    private volatile @Nullable Advance replayed;
    private volatile Slice slice;
    private volatile boolean stopped;

    public Epochs(JobSpec job, @Nullable Ledger ledger, Graph graph, Writes writes, Scope scope) {
        this.job = job;
        this.ledger = ledger;
        this.writes = writes;
        this.scope = scope;
        StreamProgress progress = ledger == null ? new StreamProgress() : ledger.stream();
        Advance committed = progress.committed();
        this.firstNumber = committed.nextEpoch();
        this.number = firstNumber;
        this.replayed = progress.pending().orElse(null);
        this.states = new States(committed.states(), replayed == null ? List.of() : replayed.states());
        this.hasWrites = graph.pipelines().stream()
                .flatMap(pipeline -> pipeline.steps().stream())
                .anyMatch(step -> step.op() instanceof RowOps.WriteTo);
        BitSet unbounded = Boundedness.unboundedIn(graph);
        this.startsWithBoundedRows = unbounded.stream()
                .mapToObj(graph.pipelines()::get)
                .anyMatch(pipeline ->
                        pipeline.isUnion() && !pipeline.inputs().stream().allMatch(unbounded::get));
        unbounded.stream().forEach(place -> {
            Scan scan = graph.pipelines().get(place).scan();
            if (scan != null) {
                inputs.put(
                        place,
                        new StreamInput(
                                scan, () -> progress.committed().span(place).to(), scope));
            }
        });
        this.slice = newSlice();
    }

    public long number() {
        return number;
    }

    /** Tells whether the current epoch is the run's first, which reports the bad rows of inputs that all epochs read. */
    public boolean isFirstOfRun() {
        return number == firstNumber;
    }

    public States states() {
        return states;
    }

    /** Returns the current epoch's part of the read at a place. */
    public Flux<Increment> incrementsOf(int place) {
        StreamInput input = requireNonNull(inputs.get(place));
        Advance again = replayed;
        Flux<Increment> increments = again == null ? input.during(slice) : input.replay(again.span(place));
        // Lanes of different reads must stay apart.
        int read = List.copyOf(inputs.keySet()).indexOf(place);
        return increments.map(
                each -> new Increment(each.tasks(), each.from(), each.to(), each.lane() * inputs.size() + read));
    }

    /**
     * Emits the output of one epoch after another, until the inputs end or the run is stopped.
     *
     * @param wire wires an epoch, and returns an output that completes when its writes are staged
     * @param afterCommit makes what is emitted of an epoch once it has been committed, given its number
     */
    public <T> Flux<T> run(Supplier<Flux<T>> wire, LongFunction<Mono<T>> afterCommit) {
        Flux<T> epoch = Flux.defer(() -> {
            long current = number;
            Flux<T> output = wire.get();
            return writes.beginEpoch(current, replayed != null)
                    .thenMany(output)
                    .concatWith(Mono.defer(this::commit).then(Mono.defer(() -> afterCommit.apply(current))));
        });
        Flux<T> first = Flux.defer(
                () -> replayed != null || (number == 0 && startsWithBoundedRows) ? forced(epoch) : Flux.empty());
        Flux<T> following = Mono.defer(this::awaitRows)
                .flatMapMany(hasRows -> hasRows ? epoch : Mono.defer(this::skip).then(Mono.<T>empty()))
                .repeat(() -> !openInputs().isEmpty());
        Flux<T> last = Flux.defer(() -> (stopped && ledger != null) || !states.flush() ? Flux.empty() : epoch);
        return Flux.using(this::listenForStop, listening -> Flux.concat(first, following, last), listening -> {
            listening.dispose();
            slice.end();
        });
    }

    /** Runs an epoch that takes no new increments. */
    private <T> Flux<T> forced(Flux<T> epoch) {
        slice.end();
        return epoch;
    }

    private Disposable listenForStop() {
        return Mono.firstWithSignal(Mono.from(job.stop()).then(), scope.draining())
                .contextWrite(scope.context())
                .subscribe(null, scope::fail, () -> {
                    stopped = true;
                    inputs.values().forEach(StreamInput::stop);
                });
    }

    private Slice newSlice() {
        Duration interval = hasWrites ? WRITING_INTERVAL : READING_INTERVAL;
        return new Slice(
                job.cadence(),
                interval,
                () -> inputs.values().forEach(input -> input.gate().wake()));
    }

    private List<StreamInput> openInputs() {
        return inputs.values().stream().filter(input -> !input.gate().isDone()).toList();
    }

    /** Waits for the next increment of any input, or its end, and tells whether that has rows. */
    private Mono<Boolean> awaitRows() {
        List<StreamInput> open = new ArrayList<>(openInputs());
        // The first that is ready wins, and may fill the epoch alone, so each gets its turn at being first.
        Collections.rotate(open, (int) (number % Math.max(1, open.size())));
        return Mono.firstWithSignal(open.stream()
                        .map(input -> input.gate().whenReady().thenReturn(input))
                        .toList())
                .flatMap(input -> input.takeFirst(slice))
                .defaultIfEmpty(false);
    }

    /** Records a position that has moved without any rows, such as the one at which a source has chosen to start. */
    private Mono<Void> skip() {
        Advance moved = new Advance(number, takeSpans(), List.of());
        return moved.spans().isEmpty()
                ? Mono.empty()
                : record(checkpoint -> checkpoint.settle(moved)).then(acknowledge(moved));
    }

    private Mono<Void> commit() {
        slice.end();
        boolean isReplay = replayed != null;
        Map<Integer, Advance.Span> spans = takeSpans();
        long next = number + 1;
        Mono<Void> recorded = isReplay
                ? Mono.empty()
                : record(checkpoint -> checkpoint.stage(new Advance(next, spans, states.save())));
        Mono<Void> committed = writes.commitAfter(writes.finishRejects().then(recorded))
                .then(record(checkpoint -> checkpoint.settle(Advance.to(next))));
        return scope.undivided(committed)
                .then(acknowledge(new Advance(next, spans, List.of())))
                .doOnSuccess(done -> {
                    number = next;
                    replayed = null;
                    slice = newSlice();
                });
    }

    private Map<Integer, Advance.Span> takeSpans() {
        Map<Integer, Advance.Span> spans = new HashMap<>();
        inputs.forEach((place, input) -> spans.put(place, input.takeSpan()));
        spans.values().removeIf(span -> span.to().isEmpty());
        return spans;
    }

    private Mono<Void> record(Consumer<Ledger> entry) {
        Ledger checkpoint = ledger;
        return checkpoint == null
                ? Mono.empty()
                : scope.toTheEnd(() -> Mono.fromRunnable(() -> entry.accept(checkpoint)));
    }

    /** Without a write nothing has been committed, and a subscriber may yet drop what it was given. */
    private Mono<Void> acknowledge(Advance advance) {
        return Flux.fromIterable(inputs.entrySet())
                .filter(input -> hasWrites)
                .concatMap(input -> input.getValue().acknowledge(advance.span(input.getKey())), 1)
                .then();
    }
}
