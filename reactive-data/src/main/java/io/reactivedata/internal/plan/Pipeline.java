package io.reactivedata.internal.plan;

import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Chain} that has been checked against its input: a scan, a join, or else the rows of earlier pipelines in turn.
 *
 * @param inputs the places of those pipelines. If there are several, nothing else consumes them.
 */
public record Pipeline(@Nullable Scan scan, @Nullable ResolvedJoin join, List<Integer> inputs, List<Step> steps) {
    /** Returns how many rows of its input are wanted, if it starts with a limit. */
    public OptionalLong leadingLimit() {
        return !steps.isEmpty() && steps.get(0).op() instanceof RowOps.Limit limit
                ? OptionalLong.of(limit.rows())
                : OptionalLong.empty();
    }

    public boolean isUnion() {
        return join == null && inputs.size() > 1;
    }

    /** Returns the place of one input of a join. */
    public int input(JoinSide side) {
        return inputs.get(side.pick(0, 1));
    }

    Pipeline withJoin(ResolvedJoin other) {
        return new Pipeline(scan, other, inputs, steps);
    }

    Pipeline withScan(Scan other) {
        return new Pipeline(other, join, inputs, steps);
    }

    Pipeline withSteps(Collection<Step> others) {
        return new Pipeline(scan, join, inputs, List.copyOf(others));
    }

    Pipeline followedBy(List<Step> more) {
        return withSteps(Stream.concat(steps.stream(), more.stream()).toList());
    }
}
