package io.reactivedata.internal.plan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of a plan that differs from epoch to epoch: its last shuffle, and the steps after it. It never reaches past a
 * step that picks rows by position, or a new order would bring other rows, such as those held out for a test.
 *
 * @param shuffle the shuffle, or null if all epochs are alike
 */
public record EpochPlans(Plan input, @Nullable Step shuffle, List<Step> after) {
    /** Finds the shuffle of a plan. If that is eager, it looks past the snapshots, which must not change the result. */
    public static EpochPlans of(Plan plan, boolean eager) {
        Deque<Step> after = new ArrayDeque<>();
        for (Plan node = plan; node instanceof Plan.Then then; node = then.input()) {
            if (then.step().op() instanceof ShuffleOps.Shuffling) {
                return new EpochPlans(then.input(), then.step(), List.copyOf(after));
            } else if (followsAnyOrder(then.step().op())) {
                after.addFirst(then.step());
            } else if (!(eager && then.step().op() instanceof SnapshotOp)) {
                break;
            }
        }
        return new EpochPlans(plan, null, List.of());
    }

    private static boolean followsAnyOrder(Op op) {
        return op.isNarrow()
                || op instanceof BatchOps.Rebatch
                || op instanceof BatchOps.Repartition
                || op instanceof BatchOps.MapBatches
                || op instanceof FunctionOps.MapAsync;
    }

    /** Returns the plan of one epoch alone. */
    public Plan single(int number) {
        return from(input, number);
    }

    /** Returns the plan of so many epochs in a row, which computes their common input once. */
    public Plan repeated(int count, CallSite site) {
        Plan kept = new Plan.Then(input, new Step(new ShuffleOps.KeepForEpochs(), site));
        return new Plan.Then(from(kept, 0), new Step(new ShuffleOps.Repeat(count), site));
    }

    private Plan from(Plan start, int epochsLater) {
        Plan plan = start;
        if (shuffle != null) {
            ShuffleOps.Shuffling op = (ShuffleOps.Shuffling) shuffle.op();
            plan = new Plan.Then(plan, shuffle.withOp(op.inEpoch(Math.addExact(op.epoch(), epochsLater))));
        }
        for (Step step : after) {
            plan = new Plan.Then(plan, step);
        }
        return plan;
    }
}
