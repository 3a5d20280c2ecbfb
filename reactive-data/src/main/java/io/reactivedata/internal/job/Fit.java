package io.reactivedata.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Schema;
import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ResumableSink;
import io.reactivedata.connector.Sink;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.error.CheckpointException;
import io.reactivedata.internal.checkpoint.Ledger;
import io.reactivedata.internal.checkpoint.Origin;
import io.reactivedata.internal.checkpoint.Progress;
import io.reactivedata.internal.plan.Chain;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Scan;
import io.reactivedata.internal.planner.RunPlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import reactor.core.publisher.Mono;

/** Checks that a run has the plan and the input that its checkpoint's progress was made with, and names what differs. */
record Fit(Path folder, Ledger ledger) {
    /** Returns what the job began with, if it has come far enough for that to matter. */
    Optional<Origin> origin() {
        return ledger.origin().filter(origin -> ledger.hasRecords());
    }

    static Origin originOf(String jobId, List<String> nodes, RunPlan plan) {
        Map<Integer, Origin.Input> inputs = new HashMap<>();
        plan.piecesByPlace().keySet().forEach(place -> {
            Table table = scanAt(place, plan).table();
            inputs.put(place, new Origin.Input(table.inputVersions(), table.schema(), cutAt(place, plan)));
        });
        return new Origin(jobId, nodes, plan.settings().blockRows(), inputs);
    }

    /** Refuses what no later run could take up. */
    static void requireResumable(List<Plan> roots, boolean endless) {
        for (Chain chain : Chain.cut(roots)) {
            if (chain.head() instanceof Plan.Read read && !read.source().isRepeatable()) {
                throw new CheckpointException("Cannot keep a checkpoint of " + read.source()
                        + ", which can be read only once. Write it to files first");
            }
            if (chain.head() instanceof Plan.Read read && !read.source().isBounded() && !endless) {
                throw new CheckpointException("Cannot keep a checkpoint of a limited part of " + read.source()
                        + ", which may be other rows each time. Read a bounded range");
            }
        }
        for (Sink sink : sinksOf(roots)) {
            if (!endless && !(sink instanceof ResumableSink)) {
                throw new CheckpointException("Cannot keep a checkpoint of " + sink
                        + ", which is not a ResumableSink. Write to files, and from those to it");
            }
        }
    }

    static List<Sink> sinksOf(List<Plan> roots) {
        List<Sink> sinks = new ArrayList<>();
        Chain.cut(roots).stream().flatMap(chain -> chain.steps().stream()).forEach(step -> {
            if (step.op() instanceof RowOps.WriteTo write) {
                sinks.add(write.sink());
            } else if (step.op() instanceof RowOps.OnBadRows marker) {
                sinks.add(marker.rejects().sink());
            }
        });
        return sinks;
    }

    void checkPlan(List<String> nodes) {
        List<String> before = origin().map(Origin::plan).orElse(nodes);
        for (int i = 0; i < Math.max(before.size(), nodes.size()); i++) {
            String was = i < before.size() ? before.get(i) : "not there";
            String is = i < nodes.size() ? nodes.get(i) : "not there";
            if (!was.equals(is)) {
                throw refusal("the plan has changed. Its step " + (i + 1) + "\n  was " + was + "\n  and is " + is);
            }
        }
    }

    /** Opens a source. If it guesses other types than at first, as another release may, it is told the first ones. */
    Mono<Table> open(int place, Source source, OpenRequest request) {
        Origin.Input input = inputAt(place).orElse(null);
        if (input == null) {
            return source.open(request);
        }
        Schema kept = input.schema();
        Mono<Table> asAtFirst = Mono.defer(() -> source.open(request.knowing(kept)))
                .doOnNext(opened -> checkSchema(source, kept, opened.schema()));
        if (!source.isBounded()) {
            return asAtFirst;
        }
        return source.open(request).flatMap(table -> {
            if (ledger.progress().wroteOneOf(table.inputVersions())) {
                return Mono.just(table);
            }
            if (!ledger.stream().hasCommitted()) {
                InputVersion.difference(input.versions(), table.inputVersions()).ifPresent(change -> {
                    throw refusal("its input has changed: " + change);
                });
            }
            return table.schema().sameShape(kept) ? Mono.just(table) : asAtFirst;
        });
    }

    private void checkSchema(Source source, Schema was, Schema is) {
        if (!is.sameShape(was)) {
            throw refusal("the columns of " + source + " were " + was + ", and are " + is);
        }
    }

    /** A position is a number of tasks and rows, which means nothing in another cut. */
    void checkCuts(RunPlan plan) {
        if (ledger.progress().reads().isEmpty()) {
            return;
        }
        for (int place : plan.piecesByPlace().keySet()) {
            if (inputAt(place)
                    .filter(input -> !input.cut().equals(cutAt(place, plan)))
                    .isPresent()) {
                throw refusal(scanAt(place, plan).read().source() + " is not cut into the same tasks as before");
            }
        }
    }

    private static String cutAt(int place, RunPlan plan) {
        StringBuilder cut =
                new StringBuilder(scanAt(place, plan).request().filters().toString());
        plan.pieces(place)
                .forEach(piece ->
                        cut.append(' ').append(piece.tasks().size()).append(':').append(piece.rows()));
        return UUID.nameUUIDFromBytes(cut.toString().getBytes(UTF_8)).toString();
    }

    private static Scan scanAt(int place, RunPlan plan) {
        return requireNonNull(plan.graph().pipelines().get(place).scan());
    }

    private Optional<Origin.Input> inputAt(int place) {
        return origin().map(origin -> origin.inputs().get(place));
    }

    private CheckpointException refusal(String change) {
        return ledger.progress().phase() == Progress.Phase.FINISHED
                ? new CheckpointException("Cannot use the checkpoint in " + folder + ": its job has finished, and "
                        + change + "\nGive a new job a new folder, or call discardCheckpoint()")
                : new CheckpointException("Cannot resume from the checkpoint in " + folder + ": " + change
                        + "\nUndo that, or call discardCheckpoint() to start over");
    }
}
