package io.reactivedata.internal.exec;

import io.reactivedata.block.Block;
import io.reactivedata.internal.checkpoint.CheckpointSettings;
import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.Slicing;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Runs the writes of a job in slices of its input. The reads go on throughout, behind {@link Gate}s. All that follows them
 * is wired anew for each slice and runs to its end, so no operator holds a row when the slice is recorded.
 */
final class Slices {
    /** A slice then takes about eight times as long as the blocks that one stage has under way. */
    private static final int STEPS_PER_QUEUE = 8;

    private final CheckpointSettings limits;
    private final Ledger ledger;
    private final Scope scope;
    private final int rowsPerStep;
    private final Object rejectsLock = new Object();
    private final Map<Integer, Gate> gates = new ConcurrentHashMap<>();
    private volatile Slice current;

    Slices(CheckpointSettings limits, Ledger ledger, RunPlan plan, Scope scope) {
        this.limits = limits;
        this.ledger = ledger;
        this.scope = scope;
        this.rowsPerStep = Slicing.showsBlocks(plan.graph())
                ? 0
                : STEPS_PER_QUEUE * Segment.mostTasks(plan.settings().threads());
        this.current = newSlice();
    }

    private Slice newSlice() {
        return new Slice(limits, () -> gates.values().forEach(Gate::wake));
    }

    /** Returns the size of block that the job's first run asked for. Which rows a task leaves out may depend on it. */
    int blockRows() {
        return ledger.origin().orElseThrow().blockRows();
    }

    /** Returns the current slice of the read at a place. The read itself is made once, to start at a cursor. */
    Flux<Block> of(int place, Function<Cursor, Flux<Block>> read) {
        Gate gate = gates.computeIfAbsent(place, unused -> {
            Cursor cursor = new Cursor(ledger.progress().read(place), rejectsLock);
            return new Gate(read.apply(cursor), cursor, rowsPerStep, scope);
        });
        return gate.during(current);
    }

    /** Stages and records one slice after another. The first has been wired, and the last is left to the commit to record. */
    Mono<Void> stageAll(Writes writes, Runnable wireAgain) {
        Mono<Void> checkpoint = Mono.defer(() -> writes.secure(false))
                .then(scope.onWaiter(() -> Mono.fromRunnable(() -> record(writes)))
                        .then())
                .then(Mono.fromRunnable(() -> {
                    current = newSlice();
                    wireAgain.run();
                }));
        return Mono.defer(writes::runAll)
                .then(Mono.fromSupplier(this::areDone))
                .delayUntil(done -> done ? Mono.empty() : checkpoint)
                .repeat()
                .takeUntil(done -> done)
                .doFinally(signal -> current.end())
                .then();
    }

    private boolean areDone() {
        return gates.values().stream().allMatch(Gate::isDone);
    }

    private void record(Writes writes) {
        Map<Integer, Progress.Position> reads = new HashMap<>();
        Map<Integer, Progress.Staged> sinks;
        // The reads have gone on, and would find more bad rows meanwhile.
        synchronized (rejectsLock) {
            writes.secureRejects();
            gates.forEach((place, gate) -> reads.put(place, gate.cursor().position()));
            sinks = writes.claim();
        }
        ledger.record(new Progress(Progress.Phase.READING, reads, sinks));
    }
}
