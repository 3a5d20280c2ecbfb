package io.reactivedata.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Takes the snapshots out of plans, for a process that does not have them, without changing what the plans give. */
public final class Boundaries {
    private Boundaries() {}

    /** Leaves a {@link RowOps.Boundary} where a later step would else reach behind a snapshot. */
    public static List<Plan> withoutSnapshots(List<Plan> roots) {
        List<Plan> nodes = Plans.inputsFirst(roots, any -> true);
        Set<Plan> reached = reachedFromLaterSteps(nodes);
        IdentityHashMap<Plan, Plan> plain = new IdentityHashMap<>();
        for (Plan node : nodes) {
            Plan rebuilt = Plans.withInputs(node, input -> requireNonNull(plain.get(input)));
            if (rebuilt instanceof Plan.Then then && then.step().op() instanceof SnapshotOp) {
                rebuilt = reached.contains(node)
                        ? new Plan.Then(then.input(), then.step().withOp(new RowOps.Boundary()))
                        : then.input();
            }
            plain.put(node, rebuilt);
        }
        return roots.stream().map(root -> requireNonNull(plain.get(root))).toList();
    }

    /** Returns the nodes that an {@code onBadRows} would cover, or through which a record would give a read its types. */
    private static Set<Plan> reachedFromLaterSteps(List<Plan> nodes) {
        List<Plan> covering =
                nodes.stream().filter(node -> is(RowOps.OnBadRows.class, node)).toList();
        Set<Plan> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        reached.addAll(Plans.inputsFirst(covering, any -> true));
        for (Plan node : nodes) {
            if (is(ColumnOps.As.class, node)) {
                List<Plan> way = Plans.inputsFirst(node.inputs(), Boundaries::passesTypesOn);
                if (way.get(0) instanceof Plan.Read) {
                    reached.addAll(way);
                }
            }
        }
        return reached;
    }

    private static boolean passesTypesOn(Plan node) {
        return node instanceof Plan.Then then
                && (OpenHints.passesTypesOn(then.step().op()) || is(SnapshotOp.class, node));
    }

    private static boolean is(Class<? extends Op> kind, Plan node) {
        return node instanceof Plan.Then then && kind.isInstance(then.step().op());
    }
}
