package io.reactivedata.internal.job;

import io.reactivedata.internal.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;

/**
 * The writes of a job, in the order given, and how it runs.
 *
 * @param stop ends an unbounded job gracefully with its first signal
 */
public record JobSpec(List<Plan.Then> writes, @Nullable Path checkpoint, Cadence cadence, Publisher<?> stop) {
    public static JobSpec of(List<Plan.Then> writes) {
        return new JobSpec(writes, null, Cadence.DEFAULT, Mono.never());
    }

    public List<Plan> roots() {
        return List.copyOf(writes);
    }
}
