package io.reactivedata.internal.exec;

import io.reactivedata.internal.checkpoint.CheckpointSettings;
import io.reactivedata.internal.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The writes of a job, in the order given, and how it runs. */
public record JobSpec(List<Plan.Then> writes, @Nullable CheckpointSettings checkpoint) {
    public List<Plan> roots() {
        return List.copyOf(writes);
    }
}
