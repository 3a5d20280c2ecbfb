package io.reactivedata.internal.lineage;

import static java.util.Objects.requireNonNull;

import io.reactivedata.connector.Description;
import io.reactivedata.connector.InputVersion;
import io.reactivedata.error.LineageException;
import io.reactivedata.internal.plan.Boundaries;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes plans as a document. It numbers their nodes depth first, inputs in their order, without recursion. */
public final class PlanWriter {
    private final Encoder encoder;
    private final Function<Plan.Read, List<InputVersion>> pins;
    private final IdentityHashMap<Plan, Integer> ids = new IdentityHashMap<>();
    private final List<Node> nodes = new ArrayList<>();

    private PlanWriter(Encoder encoder, Function<Plan.Read, List<InputVersion>> pins) {
        this.encoder = encoder;
        this.pins = pins;
    }

    /**
     * Returns the document of some plans.
     *
     * @throws LineageException if a step could not be loaded again
     */
    public static Document write(List<? extends Plan> roots) {
        return write(roots, PinnedSource::pinsOf);
    }

    /** Returns the document of some plans, with the versions that each read must find. */
    public static Document write(List<? extends Plan> roots, Function<Plan.Read, List<InputVersion>> pins) {
        return new PlanWriter(new Encoder(true), pins).document(roots);
    }

    /**
     * Returns a line for each node of some plans, inputs first, that changes if what the node computes is known to. It
     * leaves out call sites, concurrency, limits on rejects, pins and secrets, and refuses nothing: what has no stored form is
     * put in words.
     */
    public static List<String> fingerprints(List<? extends Plan> roots) {
        Document document = new PlanWriter(new Encoder(false), read -> List.of()).document(roots);
        return new Document(
                        document.nodes.stream()
                                .map(node -> node.withoutSite().withoutConcurrency())
                                .toList(),
                        document.outputs)
                .lines();
    }

    private Document document(List<? extends Plan> plans) {
        List<Plan> roots = Boundaries.withoutSnapshots(List.copyOf(plans));
        Deque<Plan> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Plan plan = pending.element();
            List<Plan> unwritten = plan.inputs().stream()
                    .filter(input -> !ids.containsKey(input))
                    .toList();
            for (int i = unwritten.size() - 1; i >= 0; i--) {
                pending.push(unwritten.get(i));
            }
            if (unwritten.isEmpty()) {
                ids.computeIfAbsent(pending.pop(), this::add);
            }
        }
        return new Document(nodes, idsOf(roots));
    }

    private int add(Plan plan) {
        try {
            nodes.add(node(plan));
        } catch (LineageException e) {
            Object step = plan instanceof Plan.Then then ? then.step().site() : plan;
            throw new LineageException(e.getMessage() + "\n  in " + Secrets.hide(step.toString()), e);
        }
        return nodes.size() - 1;
    }

    private Node node(Plan plan) {
        if (plan instanceof Plan.Read read) {
            Description options =
                    Description.of(Node.READ).with("source", read.source()).with("parallelism", read.parallelism(), 0);
            return node(plan, options, read.concurrency(), read.site()).withPins(pins.apply(read));
        } else if (plan instanceof Plan.Union union) {
            return node(plan, Description.of(Node.UNION), 0, union.site());
        } else if (plan instanceof Plan.Joined joined) {
            return node(plan, JoinForm.write(joined.spec()), 0, joined.site());
        }
        Step step = ((Plan.Then) plan).step();
        return node(plan, describe(step.op()), step.concurrency(), step.site());
    }

    private Description describe(Op op) {
        return OpForms.of(op).map(form -> form.describe(op)).orElseGet(() -> {
            String why = OpForms.REFUSED.getOrDefault(op.getClass(), "it has no stored form");
            return Description.of(
                    encoder.refuse(op.toString(), new LineageException("Cannot store " + op + ": " + why)));
        });
    }

    private Node node(Plan plan, Description description, int concurrency, @Nullable CallSite site) {
        CallSite known = site == null || site.file() == null ? null : site;
        return new Node(
                description.name(), idsOf(plan.inputs()), encoder.options(description), concurrency, known, List.of());
    }

    private List<Integer> idsOf(List<? extends Plan> plans) {
        return plans.stream().map(plan -> requireNonNull(ids.get(plan))).toList();
    }
}
