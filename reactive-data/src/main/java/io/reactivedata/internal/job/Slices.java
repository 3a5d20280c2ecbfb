package io.reactivedata.internal.job;

import io.reactivedata.block.Block;
import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.Slicing;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.read.Cursor;
import io.reactivedata.internal.stage.Segment;
import io.reactivedata.internal.write.Writes;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Runs the writes of a job in slices of its input. The reads go on throughout, behind {@link Gate}s. All that follows them
 * is wired anew for each slice and runs to its end, so no operator holds a row when the slice is recorded.
 */
public final class Slices implements Slicer {
    static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(1);

    /** A slice then takes about eight times as long as the blocks that one stage has under way. */
    private static final int STEPS_PER_QUEUE = 8;

    private final Cadence cadence;
    private final Ledger ledger;
    private final Scope scope;
    private final int rowsPerStep;
    private final Object rejectsLock = new Object();
    private final Map<Integer, Cursor> cursors = new ConcurrentHashMap<>();
    private final Map<Integer, Gate<Block>> gates = new ConcurrentHashMap<>();
    private volatile Slice current;

    public Slices(Cadence cadence, Ledger ledger, RunPlan plan, Scope scope) {
        this.cadence = cadence;
        this.ledger = ledger;
        this.scope = scope;
        this.rowsPerStep = Slicing.showsBlocks(plan.graph())
                ? 0
                : STEPS_PER_QUEUE * Segment.mostTasks(plan.settings().threads());
        this.current = newSlice();
    }

    private Slice newSlice() {
        return new Slice(cadence, DEFAULT_INTERVAL, () -> gates.values().forEach(Gate::wake));
    }

    /** Returns the size of block that the job's first run asked for. Which rows a task leaves out may depend on it. */
    public int blockRows() {
        return ledger.origin().orElseThrow().blockRows();
    }

    /** Returns the current slice of the read at a place. The read itself is made once, to start at a cursor. */
    public Flux<Block> of(int place, Function<Cursor, Flux<Block>> read) {
        Gate<Block> gate = gates.computeIfAbsent(place, unused -> {
            Cursor cursor = new Cursor(ledger.progress().read(place), rejectsLock);
            cursors.put(place, cursor);
            return new Gate<>(read.apply(cursor), new Ramp(cursor), scope);
        });
        return gate.during(current);
    }

    @Override
    public Mono<Void> stageAll(Writes writes, Runnable wireAgain) {
        Runnable wireNext = () -> {
            current.end();
            current = newSlice();
            wireAgain.run();
        };
        return writes.runInSlices(this::areDone, () -> record(writes), wireNext).doFinally(signal -> current.end());
    }

    /** Only sinks that have declined give up a slice, and they give up all. */
    private boolean areDone() {
        return gates.values().stream().allMatch(gate -> gate.isDone() || gate.wasDeclined());
    }

    private void record(Writes writes) {
        Map<Integer, Progress.Position> reads = new HashMap<>();
        Map<Integer, Progress.Staged> sinks;
        // The reads have gone on, and would find more bad rows meanwhile.
        synchronized (rejectsLock) {
            writes.secureRejects();
            cursors.forEach((place, cursor) -> reads.put(place, cursor.position()));
            sinks = writes.claim();
        }
        ledger.record(new Progress(Progress.Phase.READING, reads, sinks));
    }

    /**
     * A slice can be recorded only when its rows have left all queues. So its blocks start small and grow with the rows that
     * it has had: the queues then hold a small share of it, however slow a function is.
     */
    private final class Ramp implements Gate.Dealer<Block> {
        private final Cursor cursor;
        private @Nullable Slice counted;
        private long rows;

        Ramp(Cursor cursor) {
            this.cursor = cursor;
        }

        @Override
        public Optional<Gate.Portion<Block>> deal(Block block, Slice slice) {
            rows = slice.equals(counted) ? rows : 0;
            counted = slice;
            long most = rowsPerStep == 0 ? block.rowCount() : Math.min(block.rowCount(), rows / rowsPerStep + 1);
            int count = slice.admitUpTo((int) most, Math.max(1, block.bytes() / block.rowCount()));
            if (count == 0) {
                return Optional.empty();
            }
            Block passed = block.slice(0, count);
            cursor.moveAfter(passed);
            rows += count;
            return Optional.of(
                    new Gate.Portion<>(passed, count == block.rowCount() ? null : Cursor.without(count, block)));
        }
    }
}
