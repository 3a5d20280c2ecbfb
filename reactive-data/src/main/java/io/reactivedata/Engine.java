package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.error.DataException;
import io.reactivedata.internal.exec.LocalEngine;
import io.reactivedata.internal.monitor.RunMeter;
import io.reactivedata.internal.planner.EngineSettings;
import io.reactivedata.internal.read.ReadRetries;
import io.reactivedata.internal.wiring.Cluster;
import io.reactivedata.monitor.EngineStats;
import io.reactivedata.monitor.RunListener;
import io.reactivedata.monitor.RunStats;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/**
 * The threads, memory and disk that runs share. A run uses the engine given to {@link Dataset#on}, else the one in the
 * Reactor context, else the {@link #defaultEngine default}:
 *
 * <pre>{@code dataset.rows().contextWrite(Context.of(Engine.class, engine))}</pre>
 *
 * <p>Threads are daemons that start on demand and end when idle, so an engine costs nothing until it is used.
 */
public final class Engine implements AutoCloseable {
    private static final Engine DEFAULT = builder().build();

    private final LocalEngine local;
    private final Duration closeTimeout;

    private Engine(EngineSettings settings, int history, Duration closeTimeout, @Nullable Cluster cluster) {
        this.local = new LocalEngine(settings, history, cluster);
        this.closeTimeout = closeTimeout;
    }

    /**
     * Returns the engine of runs that are given none. Unless another was {@link #makeDefault made the default}, that is one
     * with the default settings, which cannot be closed.
     */
    public static Engine defaultEngine() {
        return DefaultEngines.current().orElse(DEFAULT);
    }

    /** Makes this the default engine until the result is disposed. Of several such calls, the newest holds. */
    public Disposable makeDefault() {
        return DefaultEngines.add(this);
    }

    /** Calls a task with this as the default engine of the calling thread alone. */
    public void runAsDefault(Runnable task) {
        DefaultEngines.during(this, task);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns the engine that runs a plan whose datasets were given these. */
    static LocalEngine choose(Set<Engine> given, ContextView context) {
        if (given.size() > 1) {
            throw new DataException(
                    "Cannot run one plan on " + given.size() + " engines: give all its datasets the same");
        }
        return given.stream()
                .findAny()
                .or(() -> context.getOrEmpty(Engine.class))
                .orElseGet(Engine::defaultEngine)
                .local;
    }

    /** Returns the bytes of the memory budget that runs hold now. */
    public long usedMemory() {
        return local.usedMemory();
    }

    /** Returns the bytes that runs hold on disk now. */
    public long usedSpill() {
        return local.usedSpill();
    }

    /** Returns what the engine holds now, and who holds it. */
    public EngineStats stats() {
        return local.stats();
    }

    /** Returns the runs under way and those in the {@link Builder#history history}, latest first. */
    public List<RunStats> runs() {
        return local.board().runs().stream().map(RunMeter::stats).toList();
    }

    /** Returns the run with an id, unless it has left the history. */
    public Optional<RunStats> run(long id) {
        return firstRun(run -> run.id() == id).map(RunMeter::stats);
    }

    /** Returns the last run to start with a {@link Runs#named name}. Its figures are final before its last signal. */
    public Optional<RunStats> latestRun(String name) {
        return firstRun(run -> run.name().equals(name)).map(RunMeter::stats);
    }

    /**
     * Returns the lineage of a run, if its plan has one. That of an ended run is known only after {@link #keepLineage}.
     */
    public Optional<Lineage> lineageOf(long runId) {
        return firstRun(run -> run.id() == runId)
                .flatMap(run -> run.lineage().json())
                .map(Lineage::parse);
    }

    /** Has each run from now on write its lineage as it ends, for the history. The history keeps no plans. */
    public void keepLineage() {
        local.board().keepLineage();
    }

    /** Tells a listener of each run that starts before the result is disposed, up to that run's end. */
    public Disposable addListener(RunListener listener) {
        return local.board().listen(requireNonNull(listener, "listener"));
    }

    /** Does {@link #close(Duration)} with the engine's {@link Builder#closeTimeout}. */
    @Override
    public void close() {
        close(closeTimeout);
    }

    /**
     * Refuses new runs, lets the others go on for at most the timeout, and fails those that have not begun to commit by
     * then. It waits for their aborts and commits, and then ends the engine's threads. On a thread of this engine, or
     * one that Reactor forbids to block, it starts all this and does not wait.
     *
     * @throws DataException if a run still waits for a function or connector 30 seconds after the timeout
     */
    public void close(Duration timeout) {
        Arguments.notNegative(timeout, "to close");
        if (this != DEFAULT) {
            local.close(timeout);
        }
    }

    /** Does {@link #close()} without blocking, once it is subscribed. A cancel does not stop it. */
    public Mono<Void> closeGracefully() {
        return closeGracefully(closeTimeout);
    }

    /** Does {@link #close(Duration)} without blocking, once it is subscribed. A cancel does not stop it. */
    public Mono<Void> closeGracefully(Duration timeout) {
        Arguments.notNegative(timeout, "to close");
        return this == DEFAULT ? Mono.empty() : local.closeGracefully(timeout);
    }

    private Optional<RunMeter> firstRun(Predicate<RunMeter> wanted) {
        return local.board().runs().stream().filter(wanted).findFirst();
    }

    /** The settings of an engine. */
    public static final class Builder {
        private int threads = Runtime.getRuntime().availableProcessors();
        private long memoryBudget = Runtime.getRuntime().maxMemory() / 4;
        private int blockRows = 8192;
        private Path spillFolder = Path.of(System.getProperty("java.io.tmpdir"));
        private long spillLimit = 64L << 30;
        private ReadRetries retries = new ReadRetries(3, Duration.ofMillis(500));
        private int history = 100;
        private Duration closeTimeout = Duration.ofSeconds(5);
        private boolean optimizes = true;

        private Builder() {}

        /** Sets how many tasks compute at once. The default is the number of processors. */
        public Builder threads(int count) {
            threads = Arguments.positive(count, "threads");
            return this;
        }

        /** Sets the bytes within which runs read ahead and keep blocks. The default is a quarter of the heap. */
        public Builder memoryBudget(long bytes) {
            memoryBudget = Arguments.positive(bytes, "bytes of memory");
            return this;
        }

        /** Sets the most rows of a block where no parallelism is asked for. The default is 8,192. */
        public Builder blockRows(int rows) {
            blockRows = Arguments.positive(rows, "rows in a block");
            return this;
        }

        /** Sets where blocks wait that do not fit in memory. The default is the system's folder for temporary files. */
        public Builder spillFolder(Path folder) {
            spillFolder = requireNonNull(folder, "folder");
            return this;
        }

        /** Sets the bytes that runs may spill together; the run that passes it fails. The default is 64 GiB. */
        public Builder spillLimit(long bytes) {
            spillLimit = Arguments.notNegative(bytes, "bytes of spill");
            return this;
        }

        /**
         * Sets how often in a row a read is retried after a failure that may pass, and the first pause, which then doubles.
         * The default is 3 times, after half a second.
         */
        public Builder readRetries(int count, Duration firstPause) {
            Arguments.notNegative(count, "retries");
            Arguments.notNegative(firstPause.toMillis(), "milliseconds of pause");
            retries = new ReadRetries(count, firstPause);
            return this;
        }

        /** Sets how many ended runs {@link Engine#runs} keeps. The default is 100. */
        public Builder history(int runs) {
            history = (int) Arguments.notNegative(runs, "runs in the history");
            return this;
        }

        /** Sets how long {@link Engine#close()} lets runs go on before it fails them. The default is 5 seconds. */
        public Builder closeTimeout(Duration timeout) {
            closeTimeout = Arguments.notNegative(timeout, "to close");

            return this;
        }

        Builder withoutOptimizer() {
            optimizes = false;
            return this;
        }

        public Engine build() {
            return buildOn(null);
        }

        /** The Spark module calls this by its name, so that the API need not show what a cluster is. */
        Engine buildOn(@Nullable Cluster cluster) {
            return new Engine(
                    new EngineSettings(threads, memoryBudget, blockRows, spillFolder, spillLimit, retries, optimizes),
                    history,
                    closeTimeout,
                    cluster);
        }
    }
}
