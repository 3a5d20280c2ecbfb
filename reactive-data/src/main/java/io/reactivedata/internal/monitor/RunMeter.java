package io.reactivedata.internal.monitor;

import io.reactivedata.monitor.MemoryHolder;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.RunStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counters of one run. Once it has ended it holds only text and numbers, and so can be kept. */
public final class RunMeter {
    private record Position(int place, int step) {}

    private final long id;
    private final String name;
    private final Instant started = Instant.now();
    private final long startNanos = System.nanoTime();
    private final TaskLog tasks = new TaskLog();
    private final Level memory = new Level();
    private final RunLineage lineage = new RunLineage();
    private final Holdup queued = new Holdup();
    private final OperatorMeter rest = new OperatorMeter(this, OperatorMeter.NO_ID, "the run", "", List.of());
    private final Map<Position, OperatorMeter> operators = new LinkedHashMap<>();
    private RunStatus status = RunStatus.PLANNING;
    private long endNanos;
    private @Nullable String failure;
    private volatile @Nullable RunStats last;

    public RunMeter(long id, String name) {
        this.id = id;
        this.name = name;
    }

    /** Returns the meter of a run that nobody can look at. */
    public static RunMeter unlisted() {
        return new RunMeter(0, "");
    }

    public long id() {
        return id;
    }

    public String name() {
        return name;
    }

    public boolean isListed() {
        return id != 0;
    }

    /** Returns the meter for what belongs to no operator. */
    public OperatorMeter rest() {
        return rest;
    }

    /**
     * Returns the meter at a position in the plan, so that a plan that is wired again adds to the same counters.
     *
     * @param step its {@code toString} describes the operator, and is called when someone looks, or else at the end
     * @param site the same for the user's line. It is kept for good.
     */
    public synchronized OperatorMeter operator(int place, int index, Object step, Object site, List<Integer> inputs) {
        if (status != RunStatus.PLANNING && status != RunStatus.RUNNING) {
            // A cancel has overtaken the planning, and nothing would let go of the step.
            return new OperatorMeter(this, OperatorMeter.NO_ID, step, site, inputs);
        }
        return operators.computeIfAbsent(
                new Position(place, index), unused -> new OperatorMeter(this, operators.size(), step, site, inputs));
    }

    public RunLineage lineage() {
        return lineage;
    }

    /** Returns the time in which the run waits its turn. */
    public Holdup queued() {
        return queued;
    }

    public synchronized void planned() {
        status = status == RunStatus.PLANNING ? RunStatus.RUNNING : status;
    }

    public synchronized void ending() {
        status = RunStatus.ENDING;
    }

    /** Lets go of the plan, and takes the run's error, or null if it has finished. */
    public void end(@Nullable Throwable error) {
        List<OperatorMeter> all = operators();
        all.forEach(OperatorMeter::end);
        tasks.end(all);
        boolean cancelled = error instanceof CancellationException;
        String message = error == null || cancelled ? null : Texts.message(error);
        synchronized (this) {
            endNanos = System.nanoTime();
            failure = message;
            status = error == null ? RunStatus.FINISHED : cancelled ? RunStatus.CANCELLED : RunStatus.FAILED;
        }
    }

    public synchronized RunStatus status() {
        return status == RunStatus.RUNNING && queued.isHeld() ? RunStatus.QUEUED : status;
    }

    public synchronized int operatorCount() {
        return operators.size();
    }

    public Stream<MemoryHolder> holders() {
        return Stream.concat(Stream.of(rest), operators().stream()).flatMap(operator -> operator.holder().stream());
    }

    public RunStats stats() {
        RunStats known = last;
        if (known != null) {
            return known;
        }
        // The status is read first, so that one that says the run has ended comes with its last figures.
        RunStatus now = status();
        List<OperatorMeter> all = now == RunStatus.PLANNING ? List.of() : operators();
        RunStats stats = new RunStats(
                id,
                name,
                now,
                started,
                elapsed(),
                queued.total(),
                failure(),
                memory.peak(),
                all.stream().map(OperatorMeter::stats).toList(),
                now == RunStatus.PLANNING ? List.of() : tasks.stats(all),
                all.stream().flatMap(operator -> operator.writeStats().stream()).toList());
        if (now.hasEnded()) {
            last = stats;
        }
        return stats;
    }

    TaskLog tasks() {
        return tasks;
    }

    Level memory() {
        return memory;
    }

    private synchronized List<OperatorMeter> operators() {
        return List.copyOf(operators.values());
    }

    private synchronized Duration elapsed() {
        return Duration.ofNanos((status.hasEnded() ? endNanos : System.nanoTime()) - startNanos);
    }

    private synchronized Optional<String> failure() {
        return Optional.ofNullable(failure);
    }
}
