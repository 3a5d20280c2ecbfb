package io.reactivedata.internal.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks and rewrites plans of any length, without recursion. */
public final class Plans {
    private Plans() {}

    /** Lists each node once, after its inputs. The inputs of a node that is not {@code entered} are left out. */
    public static List<Plan> inputsFirst(List<Plan> roots, Predicate<Plan> entered) {
        List<Plan> ordered = new ArrayList<>();
        Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Plan> path = new ArrayDeque<>();
        Deque<Iterator<Plan>> unvisited = new ArrayDeque<>(List.of(roots.iterator()));
        while (!path.isEmpty() || unvisited.element().hasNext()) {
            if (!unvisited.element().hasNext()) {
                unvisited.pop();
                ordered.add(path.pop());
                continue;
            }
            Plan node = unvisited.element().next();
            if (seen.add(node)) {
                path.push(node);
                unvisited.push(entered.test(node) ? node.inputs().iterator() : Collections.emptyIterator());
            }
        }
        return ordered;
    }

    /** Returns where a step, union or join was added. */
    public static CallSite siteOf(Plan node) {
        if (node instanceof Plan.Then then) {
            return then.step().site();
        }
        return node instanceof Plan.Joined joined ? joined.site() : ((Plan.Union) node).site();
    }

    /** Returns a read or a function with a limit on how many of its tasks or calls run at once. */
    public static Plan withConcurrency(Plan node, int most) {
        if (node instanceof Plan.Read read) {
            return new Plan.Read(read.source(), read.parallelism(), most, read.site());
        } else if (node instanceof Plan.Then last
                && takesConcurrency(last.step().op())) {
            return new Plan.Then(last.input(), last.step().withConcurrency(most));
        }
        throw new IllegalStateException("Cannot set a concurrency here: set it straight after a read or a function");
    }

    private static boolean takesConcurrency(Op op) {
        return op.isNarrow() || op instanceof FunctionOps.MapAsync || op instanceof BatchOps.MapBatches;
    }

    /** Returns a node with each input replaced, which is the same node if none changes. */
    @SuppressWarnings("ReferenceEquality")
    public static Plan withInputs(Plan node, UnaryOperator<Plan> replacement) {
        if (node.inputs().stream().allMatch(input -> replacement.apply(input) == input)) {
            return node;
        }
        List<Plan> inputs = node.inputs().stream().map(replacement).toList();
        if (node instanceof Plan.Then then) {
            return new Plan.Then(inputs.get(0), then.step());
        } else if (node instanceof Plan.Joined joined) {
            return new Plan.Joined(inputs.get(0), inputs.get(1), joined.spec(), joined.site());
        }
        return new Plan.Union(inputs, ((Plan.Union) node).site());
    }
}
