package io.reactivedata.internal.plan;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Chain} that has been checked against its input: a scan, or else the rows of earlier pipelines in turn.
 *
 * @param inputs the places of those pipelines. If there are several, nothing else consumes them.
 */
public record Pipeline(@Nullable Scan scan, List<Integer> inputs, List<Step> steps) {
    boolean isUnion() {
        return inputs.size() > 1;
    }

    Pipeline withScan(Scan other) {
        return new Pipeline(other, inputs, steps);
    }

    Pipeline withSteps(Collection<Step> others) {
        return new Pipeline(scan, inputs, List.copyOf(others));
    }

    Pipeline followedBy(List<Step> more) {
        return withSteps(Stream.concat(steps.stream(), more.stream()).toList());
    }
}
