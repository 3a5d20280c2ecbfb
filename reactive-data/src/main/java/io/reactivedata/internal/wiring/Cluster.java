package io.reactivedata.internal.wiring;

import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.job.TaskSlices;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.planner.RunPlan;
import io.reactivedata.internal.write.Writes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Other processes that run the stages of an engine's plans. The engine still plans, commits and faces the subscriber. */
public interface Cluster {
    /** Returns plans that start from the snapshots which the cluster keeps. It changes no snapshot. */
    List<Plan> substitute(List<Plan> roots);

    /** Fails if plans cannot run there. It opens nothing. */
    void check(List<Plan> roots);

    /** Returns how many tasks can run at once now. */
    int slots();

    /**
     * Starts one run's dealings with the cluster, which end with the scope.
     *
     * @param slices null unless the run is a job with a checkpoint whose plan can take its input in slices
     */
    Wiring wiringOf(RunPlan plan, Writes writes, @Nullable TaskSlices slices, Scope scope);

    /** Frees the snapshots, once no run is left. */
    void close();
}
