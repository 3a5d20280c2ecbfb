package io.reactivedata.internal.job;

import static java.util.Objects.requireNonNull;

import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.write.Writes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;

/**
 * Runs the writes of a job on a cluster in slices of whole read tasks, with a checkpoint after each. It records what
 * {@link Slices} does, so either can go on from the other.
 */
public final class TaskSlices implements Slicer {
    /** The time that a short slice took says little about a long one. */
    private static final int MOST_GROWTH = 8;

    /** The pieces of a read from a position on, up to the one before {@code end}. */
    public record Span(Progress.Position start, int end) {}

    private final Cadence cadence;
    private final Ledger ledger;
    private final RunPlan plan;
    private final int slots;
    private volatile Map<Integer, Span> current;
    private volatile long startNanos = System.nanoTime();

    public TaskSlices(Cadence cadence, Ledger ledger, RunPlan plan, int slots) {
        this.cadence = cadence;
        this.ledger = ledger;
        this.plan = plan;
        this.slots = slots;
        this.current = nextSlice(slots);
    }

    /** Returns the current slice of the read at a place. */
    public Span of(int place) {
        return requireNonNull(current.get(place));
    }

    /** Returns the size of block that the job's first run asked for. */
    public int blockRows() {
        return ledger.origin().orElseThrow().blockRows();
    }

    /** Takes the reads in their order, which is that of any union of them. No limit leaves a slot without a task. */
    private Map<Integer, Span> nextSlice(long mostPieces) {
        long mostBytes = cadence.bytesOn(slots);
        Map<Integer, Span> spans = new HashMap<>();
        long taken = 0;
        long rows = 0;
        long bytes = 0;
        for (int place : new TreeSet<>(plan.piecesByPlace().keySet())) {
            List<Piece> pieces = plan.pieces(place);
            Progress.Position start = ledger.progress().read(place);
            int end = start.task();
            while (end < pieces.size()
                    && (taken < slots || (taken < mostPieces && rows < cadence.rows() && bytes < mostBytes))) {
                rows = Operators.addCap(rows, pieces.get(end).rows());
                bytes = Operators.addCap(bytes, pieces.get(end).bytes());
                taken++;
                end++;
            }
            spans.put(place, new Span(start, end));
        }
        return spans;
    }

    @Override
    public Mono<Void> stageAll(Writes writes, Runnable wireAgain) {
        return writes.runInSlices(this::isLast, () -> record(writes), () -> {
            current = nextSlice(piecesInAnInterval());
            startNanos = System.nanoTime();
            wireAgain.run();
        });
    }

    private boolean isLast() {
        return current.keySet().stream()
                .allMatch(place -> of(place).end() >= plan.pieces(place).size());
    }

    private long piecesInAnInterval() {
        long pieces = current.values().stream()
                .mapToLong(span -> span.end() - span.start().task())
                .sum();
        long interval = TimeUnit.NANOSECONDS.convert(cadence.intervalOr(Slices.DEFAULT_INTERVAL));
        double growth = (double) interval / Math.max(1, System.nanoTime() - startNanos);
        return (long) ((double) pieces * Math.min(MOST_GROWTH, growth));
    }

    private void record(Writes writes) {
        Map<Integer, Progress.Position> reads = new HashMap<>();
        current.forEach((place, span) -> reads.put(place, span.start().movedTo(span.end())));
        writes.secureRejects();
        ledger.record(new Progress(Progress.Phase.READING, reads, writes.claim()));
    }
}
