package io.reactivedata.internal.plan;

import io.reactivedata.connector.Rejects;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a plan without forks or joins, before any source is opened.
 *
 * @param head the read, union or join that it starts with, or null if it continues a chain that others continue too
 * @param inputs the places of the chains that feed it, which come before it in the list
 * @param headRejects where the bad rows of the head go
 */
public record Chain(
        @Nullable Plan head,
        List<Integer> inputs,
        List<Step> steps,
        @Nullable Rejects headRejects) {
    /** Cuts plans into chains, inputs first, and tells each step where its bad rows go. */
    public static List<Chain> cut(List<Plan> roots) {
        Cutter cutter = new Cutter(roots);
        for (Plan root : roots) {
            if (cutter.consumersOf(root) == 0 && !cutter.places.containsKey(root)) {
                cutter.cutUpTo(root);
            }
        }
        return withRejects(cutter.chains);
    }

    /** Describes plans, a step on each line. */
    public static String describe(List<Plan> roots) {
        List<Chain> chains = cut(roots);
        return Outline.of(chains.stream()
                .map(chain -> Stream.concat(Stream.of(chain.firstLine()), chain.steps.stream())
                        .map(Object::toString)
                        .toList())
                .toList());
    }

    private String firstLine() {
        if (head instanceof Plan.Joined joined) {
            return Outline.join(joined.spec(), inputs);
        }
        return head instanceof Plan.Read ? head.toString() : Outline.reference(inputs);
    }

    /** The nearest {@code onBadRows} after a step covers it. A shared step is covered only if all branches agree. */
    private static List<Chain> withRejects(List<Chain> chains) {
        List<Chain> covered = new ArrayList<>(chains);
        Map<Integer, Optional<Rejects>> atEnd = new HashMap<>();
        for (int place = chains.size() - 1; place >= 0; place--) {
            Chain chain = chains.get(place);
            Rejects rejects = atEnd.getOrDefault(place, Optional.empty()).orElse(null);
            Deque<Step> steps = new ArrayDeque<>();
            for (int i = chain.steps.size() - 1; i >= 0; i--) {
                Step step = chain.steps.get(i);
                if (step.op() instanceof RowOps.OnBadRows marker) {
                    rejects = marker.rejects();
                } else if (step.op() instanceof SnapshotOp || step.op() instanceof RowOps.Boundary) {
                    // What a snapshot keeps must not depend on which run computes it.
                    rejects = null;
                }
                steps.addFirst(step.withRejects(rejects));
            }
            covered.set(place, new Chain(chain.head, chain.inputs, List.copyOf(steps), rejects));
            for (int input : chain.inputs) {
                atEnd.merge(
                        input,
                        Optional.ofNullable(rejects),
                        (one, other) -> one.equals(other) ? one : Optional.empty());
            }
        }
        return covered;
    }

    private static final class Cutter {
        private final IdentityHashMap<Plan, Integer> consumers = new IdentityHashMap<>();
        private final IdentityHashMap<Plan, Integer> places = new IdentityHashMap<>();
        private final List<Chain> chains = new ArrayList<>();

        Cutter(List<Plan> roots) {
            Deque<Plan> unvisited = new ArrayDeque<>();
            roots.stream()
                    .filter(root -> consumers.putIfAbsent(root, 0) == null)
                    .forEach(unvisited::add);
            while (!unvisited.isEmpty()) {
                for (Plan input : unvisited.remove().inputs()) {
                    if (!consumers.containsKey(input)) {
                        unvisited.add(input);
                    }
                    consumers.merge(input, 1, Integer::sum);
                }
            }
        }

        int consumersOf(Plan node) {
            return consumers.getOrDefault(node, 0);
        }

        /** Adds the chain that ends at a node after all that feed it. Unions and joins nest too deep for recursion. */
        void cutUpTo(Plan last) {
            Deque<Open> open = new ArrayDeque<>(List.of(endingAt(last)));
            while (!open.isEmpty()) {
                Open chain = open.element();
                if (chain.inputs.size() == chain.feeds.size()) {
                    int place = add(open.pop());
                    if (!open.isEmpty()) {
                        open.element().inputs.add(place);
                    }
                    continue;
                }
                Plan feed = chain.feeds.get(chain.inputs.size());
                if (chain.head != null && consumersOf(feed) > 1) {
                    // Each input of a union or join gets a chain that nothing else consumes, so that rules can add
                    // steps to it.
                    open.push(new Open(null, null, List.of(feed), List.of()));
                } else if (places.containsKey(feed)) {
                    chain.inputs.add(places.get(feed));
                } else {
                    open.push(endingAt(feed));
                }
            }
        }

        private Open endingAt(Plan last) {
            Deque<Step> steps = new ArrayDeque<>();
            Plan node = last;
            while (node instanceof Plan.Then then) {
                steps.addFirst(then.step());
                node = then.input();
                if (consumersOf(node) > 1) {
                    return new Open(last, null, List.of(node), List.copyOf(steps));
                }
            }
            return new Open(last, node, node.inputs(), List.copyOf(steps));
        }

        private int add(Open chain) {
            if (chain.last != null) {
                places.put(chain.last, chains.size());
            }
            chains.add(new Chain(chain.head, List.copyOf(chain.inputs), chain.steps, null));
            return chains.size() - 1;
        }
    }

    /** A chain that waits for the places of those that end at its {@code feeds}. */
    private record Open(
            @Nullable Plan last, @Nullable Plan head, List<Plan> feeds, List<Step> steps, List<Integer> inputs) {
        Open(@Nullable Plan last, @Nullable Plan head, List<Plan> feeds, List<Step> steps) {
            this(last, head, feeds, steps, new ArrayList<>());
        }
    }
}
