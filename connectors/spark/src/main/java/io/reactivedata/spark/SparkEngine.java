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
 * a function must be serializable, may be called more than once for a row, and sees no Reactor {@code Context}. Rows keep
 * their order, and wait on the executors until they are requested. A cancel cancels the run's Spark jobs.
 */
public final class SparkEngine {
    private SparkEngine() {}

    /** Returns an engine with the default settings. Closing it frees its snapshots, and leaves the context running. */
    public static Engine of(JavaSparkContext context) {
        return of(context, Engine.builder());
    }

    /**
     * Returns an engine with other settings. The size of blocks and the retries of reads hold for the executors too; threads,
     * memory and spill are those of this process.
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
