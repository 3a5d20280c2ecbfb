package io.reactivedata.spark;

import static java.util.Objects.requireNonNull;

import io.reactivedata.Engine;
import io.reactivedata.internal.wiring.Cluster;
import io.reactivedata.spark.internal.driver.SparkCluster;
import java.lang.reflect.Method;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Makes engines that run plans on Apache Spark, with the results of a local one:
 *
 * <pre>{@code dataset.on(SparkEngine.of(context)).write(Parquet.sink("s3://bucket/out/")).execute()}</pre>
 *
 * <p>This process plans, commits and faces the subscriber. Reads, functions, exchanges and writes run in Spark's tasks, so
 * a function must be serializable, may be called more than once for a row, and sees no Reactor {@code Context}.
 *
 * <ul>
 *   <li><b>Order.</b> Rows have the order that a local engine promises.
 *   <li><b>Demand.</b> Up to two partitions for each core are computed ahead, and wait on the executors until their rows are
 *       requested.
 *   <li><b>Memory.</b> The tasks of an executor share {@code spark.reactivedata.memoryBudget}, by default a quarter of its
 *       heap, and spill beyond it. Spark's own memory manager does not know of that budget.
 *   <li><b>Cancel.</b> It cancels the run's Spark jobs, and aborts its writes.
 *   <li><b>Errors.</b> They arrive as they do locally. A function's exception or a bad row fails the run at once, and other
 *       errors of reads and writes get Spark's retries first. A run fails before its first Spark job if a function cannot
 *       be serialized, a source has no end or can be read only once, or the context has been stopped.
 * </ul>
 */
public final class SparkEngine {
    private SparkEngine() {}

    /** Returns an engine with the default settings. Closing it frees its snapshots, and leaves the context running. */
    public static Engine of(JavaSparkContext context) {
        return of(context, Engine.builder());
    }

    /**
     * Returns an engine with other settings. The size of blocks and the retries of reads hold for the executors too; threads,
     * memory and spill are those of this process. Closing it frees its snapshots, and leaves the context running.
     */
    public static Engine of(JavaSparkContext context, Engine.Builder settings) {
        Cluster cluster = new SparkCluster(requireNonNull(context, "context"));
        requireNonNull(settings, "settings");
        try {
            // It is not public, so that the core's API need not show what a cluster is.
            Method buildOn = Engine.Builder.class.getDeclaredMethod("buildOn", Cluster.class);
            buildOn.setAccessible(true);
            return (Engine) buildOn.invoke(settings, cluster);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot use reactive-data-spark with another version of reactive-data", e);
        }
    }
}
