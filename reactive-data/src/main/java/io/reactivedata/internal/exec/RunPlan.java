package io.reactivedata.internal.exec;

import io.reactivedata.internal.plan.ColumnOps;
import io.reactivedata.internal.plan.Graph;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.plan.Stage;
import java.util.List;
import java.util.Map;

/**
 * A graph with its reads cut into pieces.
 *
 * @param piecesByPlace the pieces of each pipeline that starts with a scan
 */
record RunPlan(Graph graph, Map<Integer, List<Piece>> piecesByPlace, EngineSettings settings) {
    List<Piece> pieces(int place) {
        return piecesByPlace.getOrDefault(place, List.of());
    }

    /**
     * Tells whether a pipeline's first stage runs inside its read tasks. It does not where that would leave workers
     * idle: after a split, with fewer tasks than threads, or with tasks too large to wait for their turn in memory.
     */
    boolean fusesWithRead(int place, Stage first) {
        Scan scan = graph.pipelines().get(place).scan();
        if (scan == null
                || !first.runsInTasks()
                || first.concurrency() != scan.read().concurrency()) {
            return false;
        }
        List<Piece> pieces = pieces(place);
        boolean reduces = first.last().op() instanceof ColumnOps.Aggregate;
        long largest = reduces ? Long.MAX_VALUE : settings.memoryBudget() / 4;
        boolean enoughTasks = scan.read().parallelism() > 0 || pieces.size() >= settings.threads();
        return enoughTasks && pieces.stream().allMatch(piece -> piece.blocks() <= 1 && piece.bytes() <= largest);
    }
}
