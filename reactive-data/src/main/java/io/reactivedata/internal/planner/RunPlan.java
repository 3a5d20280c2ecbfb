package io.reactivedata.internal.planner;

import io.reactivedata.internal.plan.Exchanging;
import io.reactivedata.internal.plan.Graph;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Pipeline;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.plan.Stage;
import io.reactivedata.internal.snapshot.Planned;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import reactor.core.publisher.Operators;

/**
 * A graph with its reads cut into pieces.
 *
 * @param piecesByPlace the pieces of each pipeline that starts with a scan
 */
public record RunPlan(Graph graph, Map<Integer, List<Piece>> piecesByPlace, EngineSettings settings)
        implements Planned {
    /** One being read, one being worked on, one waiting and one being consumed. */
    private static final int BLOCKS_IN_FLIGHT = 4;

    /** A chunk being gathered and one being encoded. */
    private static final long WRITE_BYTES = 32L << 20;

    /**
     * Estimates the memory that the run needs to move at all. It is 0 for a run of a source that has no end or cannot be read again,
     * which may be idle for ever and could not give up its turn.
     */
    public long minimumBytes() {
        if (graph.pipelines().stream()
                .map(Pipeline::scan)
                .anyMatch(scan -> scan != null
                        && !(scan.read().source().isRepeatable()
                                && scan.read().source().isBounded()))) {
            return 0;
        }
        List<Piece> pieces =
                piecesByPlace.values().stream().flatMap(List::stream).toList();
        long reading = pieces.stream()
                .mapToLong(piece -> piece.readerBytes() + BLOCKS_IN_FLIGHT * piece.blockBytes(settings.blockRows()))
                .max()
                .orElse(0);
        long writes = graph.pipelines().stream()
                .flatMap(pipeline -> pipeline.steps().stream())
                .filter(step -> step.op() instanceof RowOps.WriteTo)
                .count();
        long input = pieces.stream().mapToLong(Piece::bytes).reduce(0, Operators::addCap);
        // The tasks around an exchange are sized by the budget, whatever else is running.
        long exchanging = exchangesRows() ? Math.min(settings.memoryBudget() / 2, input) : 0;
        return reading + writes * Math.min(WRITE_BYTES, input) + exchanging;
    }

    /** Tells whether the run keeps nothing from one block to the next, and each of its readers is quick to reopen. */
    public boolean onlyStreams() {
        boolean stateless = graph.pipelines().stream()
                .flatMap(pipeline -> pipeline.steps().stream())
                .allMatch(step -> step.op().isNarrow() || step.op() instanceof RowOps.Limit);
        return stateless
                && !exchangesRows()
                && IntStream.of(graph.consumerCounts()).allMatch(consumers -> consumers <= 1)
                && piecesByPlace.values().stream()
                        .flatMap(List::stream)
                        .allMatch(piece -> piece.blocks() == 0 && piece.bytes() <= Piece.MAX_BLOCK_BYTES);
    }

    private boolean exchangesRows() {
        return graph.pipelines().stream()
                .anyMatch(pipeline -> pipeline.join() != null
                        || pipeline.steps().stream().anyMatch(step -> step.op() instanceof Exchanging));
    }

    @Override
    public int blockRows() {
        return settings.blockRows();
    }

    @Override
    public List<Piece> pieces(int place) {
        return piecesByPlace.getOrDefault(place, List.of());
    }

    /**
     * Tells whether a pipeline's first stage runs inside its read tasks. It does not where that would leave workers
     * idle: after a split, with fewer tasks than threads, or with tasks too large to wait for their turn in memory.
     */
    public boolean fusesWithRead(int place, Stage first) {
        Scan scan = graph.pipelines().get(place).scan();
        if (scan == null
                || !first.runsInTasks()
                || first.concurrency() != scan.read().concurrency()) {
            return false;
        }
        List<Piece> pieces = pieces(place);
        boolean reduces = first.last().op().reduces();
        long largest = reduces ? Long.MAX_VALUE : settings.memoryBudget() / 4;
        boolean enoughTasks = scan.read().parallelism() > 0 || pieces.size() >= settings.threads();
        return enoughTasks && pieces.stream().allMatch(piece -> piece.blocks() <= 1 && piece.bytes() <= largest);
    }
}
