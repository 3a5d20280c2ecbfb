package io.reactivedata.spring;

import io.reactivedata.Engine;
import java.io.File;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The properties under {@code reactive-data}.
 *
 * @param threads Tasks that compute at once. The default is the number of processors.
 * @param memoryBudget Memory within which all runs read ahead and keep blocks. The default is a quarter of the heap.
 * @param blockRows Most rows of a block where no parallelism is asked for.
 * @param spillFolder Where blocks wait that do not fit in memory. The default is the folder for temporary files.
 * @param spillLimit Disk space that all runs may spill to. The run that passes it fails.
 * @param history Ended runs that the engine keeps for the endpoint and the page.
 * @param shutdownTimeout How long runs may go on once the server and the schedulers have stopped.
 * @param maxUploadSize Largest request that may arrive as a dataset, and the most that compressed text may expand to.
 */
@ConfigurationProperties("reactive-data")
record ReactiveDataProperties(
        @Nullable Integer threads,
        @Nullable DataSize memoryBudget,
        @DefaultValue("8192") int blockRows,
        @Nullable File spillFolder,
        @DefaultValue("64GB") DataSize spillLimit,
        @DefaultValue("100") int history,
        @DefaultValue("30s") Duration shutdownTimeout,
        @DefaultValue("100MB") DataSize maxUploadSize,
        @DefaultValue Page page) {

    /**
     * The page of runs.
     *
     * @param enabled Whether to serve the page of runs. It has no login of its own.
     * @param path Where to serve it.
     */
    record Page(
            @DefaultValue("false") boolean enabled,
            @DefaultValue("/runs") String path) {}

    ReactiveDataProperties {
        if (maxUploadSize.toBytes() <= 0) {
            throw new IllegalArgumentException(
                    "Cannot limit uploads to " + maxUploadSize + ": set reactive-data.max-upload-size above 0");
        }
    }

    Engine.Builder engine() {
        Engine.Builder engine = Engine.builder()
                .blockRows(blockRows)
                .spillLimit(spillLimit.toBytes())
                .history(history);
        Optional.ofNullable(threads).ifPresent(engine::threads);
        Optional.ofNullable(memoryBudget).map(DataSize::toBytes).ifPresent(engine::memoryBudget);
        Optional.ofNullable(spillFolder).map(File::toPath).ifPresent(engine::spillFolder);
        return engine;
    }
}
