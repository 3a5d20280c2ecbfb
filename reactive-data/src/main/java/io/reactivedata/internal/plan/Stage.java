package io.reactivedata.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Steps that run together. Narrow steps are fused, so that one task takes a block through them all while it is in
 * cache; a reduction joins them with its first half. Any other step is a stage of its own.
 *
 * @param first the position of its first step in the pipeline
 */
public record Stage(int first, List<Step> steps) {
    public static List<Stage> fuse(List<Step> steps) {
        List<Stage> stages = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= steps.size(); next++) {
            if (next == steps.size() || !fuses(steps.get(next - 1), steps.get(next))) {
                stages.add(new Stage(first, steps.subList(first, next)));
                first = next;
            }
        }
        return stages;
    }

    private static boolean fuses(Step step, Step next) {
        return step.op().isNarrow() && runsInTasks(next) && step.concurrency() == next.concurrency();
    }

    private static boolean runsInTasks(Step step) {
        return step.op().isNarrow() || step.op().reduces();
    }

    public boolean runsInTasks() {
        return runsInTasks(last());
    }

    public Step last() {
        return steps.get(steps.size() - 1);
    }

    public int concurrency() {
        return last().concurrency();
    }

    @Override
    public String toString() {
        return steps.stream().map(Step::toString).collect(Collectors.joining(" -> "));
    }
}
