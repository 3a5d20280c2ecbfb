package io.reactivedata.internal.snapshot;

import io.reactivedata.internal.plan.Graph;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Pipeline;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.plan.SnapshotOp;
import io.reactivedata.internal.plan.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * How to compute any one piece of a snapshot alone: a piece of one read, taken through narrow steps. The read's tasks
 * are those of the first computation, so they read the same versions of their input or fail.
 */
public record Recipe(Scan scan, List<Piece> pieces, List<Step> steps, int blockRows) {
    /** Returns the recipe of the rows after the first {@code stepCount} steps of a pipeline, if they have one. */
    static Optional<Recipe> of(Planned plan, int place, int stepCount) {
        Graph graph = plan.graph();
        Deque<Step> steps = new ArrayDeque<>();
        while (true) {
            Pipeline pipeline = graph.pipelines().get(place);
            for (int i = stepCount - 1; i >= 0; i--) {
                Step step = pipeline.steps().get(i);
                if (step.op().isNarrow()) {
                    steps.addFirst(step);
                } else if (!(step.op() instanceof RowOps.WriteTo || step.op() instanceof SnapshotOp)) {
                    return Optional.empty();
                }
            }
            Scan scan = pipeline.scan();
            if (scan != null) {
                return SnapshotSource.isReadInPieces(scan.read().source())
                        ? Optional.of(new Recipe(scan, plan.pieces(place), List.copyOf(steps), plan.blockRows()))
                        : Optional.empty();
            }
            if (pipeline.inputs().size() > 1) {
                return Optional.empty();
            }
            place = pipeline.inputs().get(0);
            stepCount = graph.pipelines().get(place).steps().size();
        }
    }

    /** Tells whether the steps run inside the read's tasks. Else there are too few, and each block gets its own. */
    public boolean runsInReadTasks(int threads) {
        return steps.isEmpty()
                || pieces.stream().allMatch(piece -> piece.blocks() == 1 || (piece.blocks() == 0 && isSmall(piece)))
                || (pieces.size() >= threads && pieces.stream().allMatch(piece -> piece.blocks() <= 1));
    }

    private boolean isSmall(Piece piece) {
        return piece.rows() <= blockRows;
    }

    /** Returns the most blocks that may be in the steps at once, or 0 for the default. */
    public int blocksAtOnce() {
        return steps.stream().mapToInt(Step::concurrency).reduce(0, Recipe::stricter);
    }

    /** Returns the most pieces to compute at once, so that no step passes its concurrency, or 0 for the default. */
    int piecesAtOnce(int threads) {
        int bySteps = blocksAtOnce() > 0 && !runsInReadTasks(threads) ? 1 : blocksAtOnce();
        return stricter(scan.read().concurrency(), bySteps);
    }

    private static int stricter(int one, int other) {
        return one == 0 || other == 0 ? Math.max(one, other) : Math.min(one, other);
    }
}
