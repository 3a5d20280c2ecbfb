package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.error.DataException;
import io.reactivedata.internal.exec.EngineSettings;
import io.reactivedata.internal.exec.LocalEngine;
import io.reactivedata.internal.exec.ReadRetries;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import reactor.core.Disposable;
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

    private Engine(EngineSettings settings) {
        this.local = new LocalEngine(settings);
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

    /** Fails and aborts the runs that have not begun to commit, and refuses new ones. It does not wait for them. */
    @Override
    public void close() {
        if (this != DEFAULT) {
            local.close();
        }
    }

    /** The settings of an engine. */
    public static final class Builder {
        private int threads = Runtime.getRuntime().availableProcessors();
        private long memoryBudget = Runtime.getRuntime().maxMemory() / 4;
        private int blockRows = 8192;
        private Path spillFolder = Path.of(System.getProperty("java.io.tmpdir"));
        private long spillLimit = 64L << 30;
        private ReadRetries retries = new ReadRetries(3, Duration.ofMillis(500));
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

        Builder withoutOptimizer() {
            optimizes = false;
            return this;
        }

        public Engine build() {
            return new Engine(
                    new EngineSettings(threads, memoryBudget, blockRows, spillFolder, spillLimit, retries, optimizes));
        }
    }
}
