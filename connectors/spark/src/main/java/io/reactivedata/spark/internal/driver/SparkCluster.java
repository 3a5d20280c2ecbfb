package io.reactivedata.spark.internal.driver;

import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.job.TaskSlices;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.wiring.Cluster;
import io.reactivedata.internal.wiring.Wiring;
import io.reactivedata.internal.write.Writes;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** A Spark application as the place where an engine's stages run. */
public final class SparkCluster implements Cluster {
    private final JavaSparkContext spark;
    private final Snapshots snapshots = new Snapshots();

    public SparkCluster(JavaSparkContext spark) {
        this.spark = spark;
    }

    @Override
    public List<Plan> substitute(List<Plan> roots) {
        return snapshots.substitute(roots);
    }

    @Override
    public void check(List<Plan> roots) {
        if (spark.sc().isStopped()) {
            throw new DataException("Cannot run on " + this + ": its context has been stopped");
        }
        Portability.check(roots);
    }

    @Override
    public int slots() {
        return Sizes.slotsOf(spark);
    }

    @Override
    public Wiring wiringOf(RunPlan plan, Writes writes, @Nullable TaskSlices slices, Scope scope) {
        int blockRows = slices == null ? plan.blockRows() : slices.blockRows();
        Session session =
                new Session(spark, Sizes.of(spark), blockRows, plan.settings().retries(), scope);
        return new ClusterFlow(session, plan, writes, slices, snapshots);
    }

    @Override
    public void close() {
        snapshots.close();
    }

    @Override
    public String toString() {
        return "Spark at " + spark.master();
    }
}
