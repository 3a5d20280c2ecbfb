package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.WriteResult;
import io.reactivedata.connector.CommitException;
import io.reactivedata.error.CheckpointException;
import io.reactivedata.internal.job.Cadence;
import io.reactivedata.internal.job.Committed;
import io.reactivedata.internal.job.JobSpec;
import io.reactivedata.internal.lineage.PlanLoader;
import io.reactivedata.internal.lineage.PlanWriter;
import io.reactivedata.internal.plan.Chain;
import io.reactivedata.internal.plan.Plan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Writes that run together. A job is immutable, and each subscription to one of its results is a run with the demand,
 * order and memory of any {@link Dataset}. A dataset that several writes use is read and computed once, at the pace of
 * the slowest.
 *
 * <p>No sink commits until all have staged everything. Until then a failure or a cancel aborts all but the rejects;
 * after that a cancel no longer stops the commits. If one fails, a {@link CommitException} says what became of each
 * sink.
 */
public final class Job {
    private final JobSpec spec;
    private final Backing backing;

    private Job(List<Plan.Then> writes, Backing backing) {
        this(JobSpec.of(writes), backing);
    }

    private Job(JobSpec spec, Backing backing) {
        this.spec = spec;
        this.backing = backing;
    }

    /** Returns a job of at least one write. */
    public static Job of(Write<?>... writes) {
        return of(List.of(writes));
    }

    public static Job of(List<? extends Write<?>> writes) {
        return new Job(
                Arguments.atLeastOne(writes, "write").stream().map(Write::node).toList(),
                writes.stream().map(Write::backing).reduce(Backing.NONE, Backing::and));
    }

    /** Loads a plan that needs no function, record or connection. */
    public static Job fromLineage(Lineage lineage) {
        return fromLineage(lineage, Catalog.empty());
    }

    /**
     * Loads a plan that has a write, without any I/O.
     *
     * @throws io.reactivedata.error.LineageException if it needs what the catalog does not offer or allow
     */
    public static Job fromLineage(Lineage lineage, Catalog catalog) {
        return new Job(PlanLoader.writes(lineage.document(), catalog.registry()), Backing.NONE);
    }

    /**
     * Returns a job that records in a folder of its own how far it has come. After a crash, a failure or a cancel, running
     * the same plan does only the rest, and commits each row once; after it has finished, that does nothing more. A run
     * fails with a {@link CheckpointException} if the plan or its input has changed.
     */
    public Job checkpoint(Path folder) {
        return new Job(
                new JobSpec(spec.writes(), requireNonNull(folder, "folder"), spec.cadence(), spec.stop()), backing);
    }

    /**
     * Sets how long after its first row an epoch ends, or a bounded job records in its checkpoint. The default is 10 seconds
     * for an epoch, and else a minute.
     */
    public Job every(Duration interval) {
        Arguments.positive(TimeUnit.MILLISECONDS.convert(interval), "milliseconds");
        return with(new Cadence(interval, spec.cadence().rows(), spec.cadence().bytes()));
    }

    /** Has that happen sooner, once the job has read this many rows. */
    public Job everyRows(long rows) {
        return with(new Cadence(
                spec.cadence().interval(),
                Arguments.positive(rows, "rows"),
                spec.cadence().bytes()));
    }

    /** Has that happen sooner, once the job has read this much, by the size of the rows in memory. The default is 1 GiB. */
    public Job everyBytes(long bytes) {
        return with(new Cadence(spec.cadence().interval(), spec.cadence().rows(), Arguments.positive(bytes, "bytes")));
    }

    /**
     * Returns a job whose unbounded runs stop gracefully when a publisher emits or completes: they take no more rows, commit
     * those in flight, and complete. A bounded run is all or nothing, and takes no notice.
     */
    public Job stopOn(Publisher<?> signal) {
        return new Job(
                new JobSpec(spec.writes(), spec.checkpoint(), spec.cadence(), requireNonNull(signal, "signal")),
                backing);
    }

    /** Empties the job's checkpoint and removes what its sinks have staged for it, so that the next run starts over. */
    public Mono<Void> discardCheckpoint() {
        Path checkpoint = spec.checkpoint();
        if (checkpoint == null) {
            throw new IllegalStateException(
                    "Cannot discard the checkpoint of a job that has none: call checkpoint first");
        }
        return backing.ask(engine -> engine.discard(checkpoint, spec.roots()));
    }

    /** Runs the job on each subscription, and describes its writes, in the order given, after the commits. */
    public Mono<List<WriteSummary>> execute() {
        return backing.ask(engine -> engine.execute(spec)).map(Job::summariesOf);
    }

    /** Runs the job on each subscription, and describes each epoch after its commits. A bounded job has one. */
    public Flux<EpochSummary> epochs() {
        return backing.run(engine -> engine.epochs(spec))
                .map(epoch -> new EpochSummary(epoch.epoch(), summariesOf(epoch)));
    }

    /**
     * Runs the job on each subscription, emits each part of its writes as it is staged, and completes after the commits. An
     * unbounded job emits the parts of each epoch once they are committed.
     */
    public Flux<WriteResult> results() {
        return backing.run(engine -> engine.results(spec));
    }

    /** Describes the stages that would run. It opens the sources, and runs no function or write. */
    public Mono<String> explain() {
        return backing.ask(engine -> engine.explain(spec));
    }

    /** Returns the plan as a document. See {@link Dataset#lineage}. */
    public Lineage lineage() {
        return Lineage.of(PlanWriter.write(spec.writes()));
    }

    @Override
    public String toString() {
        return Chain.describe(spec.roots());
    }

    private Job with(Cadence cadence) {
        return new Job(new JobSpec(spec.writes(), spec.checkpoint(), cadence, spec.stop()), backing);
    }

    private static List<WriteSummary> summariesOf(Committed committed) {
        return committed.writes().stream().map(WriteSummary::new).toList();
    }
}
