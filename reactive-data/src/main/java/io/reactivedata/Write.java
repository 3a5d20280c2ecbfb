package io.reactivedata;

import io.reactivedata.block.WriteResult;
import io.reactivedata.internal.plan.Chain;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Step;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A write that has not run. Run it alone, run it with others in a {@link Job}, or let its rows go on. Its sink commits
 * once, when all sinks of the run have staged all their rows; a failure or a cancel aborts it.
 */
public final class Write<T> {
    private final Dataset<T> input;
    private final Plan.Then node;

    Write(Dataset<T> input, Step step) {
        this.input = input;
        this.node = new Plan.Then(input.plan(), step);
    }

    /** Returns a new write that encodes at most this many chunks at once. */
    public Write<T> concurrency(int chunks) {
        Step step = new Step(
                new RowOps.WriteTo(((RowOps.WriteTo) node.step().op()).sink()),
                node.step().site());
        return new Write<>(input, step.withConcurrency(Arguments.positive(chunks, "chunks at once")));
    }

    /** Runs the write on each subscription, and describes it, not earlier writes in the chain, after the commit. */
    public Mono<WriteSummary> execute() {
        return Job.of(this).execute().map(summaries -> summaries.get(0));
    }

    /** Runs the write on each subscription, emits each of its parts as it is staged, and completes after the commit. */
    public Flux<WriteResult> results() {
        return Job.of(this).results();
    }

    /**
     * Returns the rows that are written, as a dataset. Every run of it writes them all, even if a later limit wants only
     * some, and passes the finished parts on in the metadata of its blocks.
     */
    public Dataset<T> preserveData() {
        return input.withPlan(node);
    }

    Plan.Then node() {
        return node;
    }

    Backing backing() {
        return input.backing();
    }

    @Override
    public String toString() {
        return Chain.describe(List.of(node));
    }
}
