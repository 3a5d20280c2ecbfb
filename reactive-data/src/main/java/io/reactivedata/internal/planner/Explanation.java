package io.reactivedata.internal.planner;

import io.reactivedata.connector.ScanRequest;
import io.reactivedata.error.internal.Plural;
import io.reactivedata.internal.plan.Exchanging;
import io.reactivedata.internal.plan.Outline;
import io.reactivedata.internal.plan.Piece;
import io.reactivedata.internal.plan.Pipeline;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.plan.Stage;
import io.reactivedata.internal.snapshot.SnapshotSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Describes how a plan would run: its stages, and what each source is asked for. */
public final class Explanation {
    private Explanation() {}

    public static String of(RunPlan plan) {
        return Outline.of(IntStream.range(0, plan.graph().pipelines().size())
                .mapToObj(place -> pipeline(plan, place))
                .toList());
    }

    private static List<String> pipeline(RunPlan plan, int place) {
        Pipeline pipeline = plan.graph().pipelines().get(place);
        List<Stage> stages = Stage.fuse(pipeline.steps());
        List<String> lines = new ArrayList<>();
        int number = 0;
        Scan scan = pipeline.scan();
        ResolvedJoin join = pipeline.join();
        if (join != null) {
            lines.add(Outline.join(join.spec(), pipeline.inputs()));
            lines.add("  exchange: " + join.exchange());
        } else if (scan == null) {
            lines.add(Outline.reference(pipeline.inputs()));
        } else {
            List<Piece> pieces = plan.pieces(place);
            List<String> details = details(scan, pieces);
            String read = scan.read() + (pieces.stream().anyMatch(piece -> piece.blocks() > 1) ? " -> split" : "");
            if (!stages.isEmpty() && plan.fusesWithRead(place, stages.get(0))) {
                read += " -> " + stages.get(0);
                exchangeOf(stages.get(0)).ifPresent(details::add);
                stages = stages.subList(1, stages.size());
            }
            lines.add("stage " + ++number + ": " + read);
            details.forEach(detail -> lines.add("  " + detail));
        }
        for (Stage stage : stages) {
            lines.add("stage " + ++number + ": " + stage);
            exchangeOf(stage).ifPresent(detail -> lines.add("  " + detail));
        }
        return lines;
    }

    private static Optional<String> exchangeOf(Stage stage) {
        return stage.last().op() instanceof Exchanging op
                ? Optional.of("exchange: " + op.exchange())
                : Optional.empty();
    }

    private static List<String> details(Scan scan, List<Piece> pieces) {
        ScanRequest request = scan.request();
        List<String> details = new ArrayList<>();
        long blocks = pieces.stream().mapToLong(Piece::blocks).sum();
        details.add(
                !scan.read().source().isBounded()
                        ? "tasks: without end"
                        : "tasks: "
                                + pieces.stream()
                                        .mapToInt(piece -> piece.tasks().size())
                                        .sum()
                                + (blocks > 0 ? ", cut into " + Plural.of(blocks, "block") : ""));
        if (scan.table() instanceof SnapshotSource snapshot) {
            details.add(snapshot.state());
        }
        details.add("columns: " + request.columns().names() + " of "
                + scan.table().schema().size());
        if (!request.filters().isEmpty()) {
            details.add("pushed filters: " + request.filters());
        }
        if (request.limit() != Long.MAX_VALUE) {
            details.add("pushed limit: " + request.limit());
        }
        if (scan.countsOnly()) {
            details.add("tasks that know their rows are counted, not read");
        }
        return details;
    }
}
