package io.reactivedata.internal.lineage;

import io.reactivedata.connector.InputVersion;
import io.reactivedata.connector.Rejects;
import io.reactivedata.connector.Source;
import io.reactivedata.error.DataException;
import io.reactivedata.error.LineageException;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.Plan;
import io.reactivedata.internal.plan.Step;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes the plans of a document. It does no I/O, and finds code only in the registry. */
public final class PlanLoader {
    private final Registry registry;
    private final UnaryOperator<Source> wrapper;
    private final Map<Object, Rejects> rejects = new HashMap<>();
    private final List<Plan> plans = new ArrayList<>();

    private PlanLoader(Document document, Registry registry, UnaryOperator<Source> wrapper) {
        this.registry = registry;
        this.wrapper = wrapper;
        for (Node node : document.nodes) {
            try {
                plans.add(load(node));
            } catch (DataException | IllegalArgumentException | DateTimeException | ArithmeticException e) {
                throw new LineageException(
                        e.getMessage() + "\n  in node " + plans.size() + " of the lineage: " + node.siteOrOp(), e);
            }
        }
    }

    public static Plan dataset(Document document, Registry registry) {
        if (document.hasWrite()) {
            throw new LineageException("Cannot load a lineage with a write as a dataset: use Job.fromLineage");
        }
        if (document.outputs.size() > 1) {
            throw new LineageException(
                    "Cannot load a lineage of " + document.outputs.size() + " outputs as one dataset");
        }
        return outputs(document, registry, source -> source).get(0);
    }

    static List<Plan> outputs(Document document, Registry registry, UnaryOperator<Source> wrapper) {
        return document.outputs.stream()
                .map(new PlanLoader(document, registry, wrapper).plans::get)
                .toList();
    }

    /** Returns the writes of a job. Of a dataset whose rows go on after its writes, those are the last ones. */
    public static List<Plan.Then> writes(Document document, Registry registry) {
        if (!document.hasWrite()) {
            throw new LineageException("Cannot load a lineage without a write as a job: use Dataset.fromLineage");
        }
        Predicate<Integer> isWrite = id -> document.nodes.get(id).op().equals(Node.WRITE);
        Stream<Integer> ids = document.outputs.stream().allMatch(isWrite)
                ? document.outputs.stream()
                : document.reached(node -> !node.op().equals(Node.WRITE)).stream()
                        .boxed()
                        .filter(isWrite);
        List<Plan> plans = new PlanLoader(document, registry, source -> source).plans;
        return ids.map(id -> (Plan.Then) plans.get(id)).toList();
    }

    private Plan load(Node node) {
        Fields options = Fields.of(node.options(), registry, rejects);
        Plan plan = switch (node.op()) {
            case Node.READ -> read(node, options);
            case Node.UNION ->
                new Plan.Union(inputs(node, Math.max(2, node.inputs().size())), node.siteOrOp());
            case Node.JOIN ->
                new Plan.Joined(
                        inputs(node, 2).get(0), inputs(node, 2).get(1), JoinForm.read(options), node.siteOrOp());
            default -> step(node, options);
        };
        options.requireAllRead();
        if (node.concurrency() > 0 && (plan instanceof Plan.Union || plan instanceof Plan.Joined)) {
            throw new LineageException("Cannot give '" + node.op() + "' a concurrency");
        }
        if (!node.pins().isEmpty() && !(plan instanceof Plan.Read)) {
            throw new LineageException("Cannot pin '" + node.op() + "': only a read has pins");
        }
        return plan;
    }

    private Plan read(Node node, Fields options) {
        List<Plan> unused = inputs(node, 0);
        Source source = wrapper.apply(options.get("source", Source.class));
        List<InputVersion> pins = node.pins().stream()
                .map(pin -> new InputVersion(registry.paths().movePin(pin.name()), pin.bytes(), pin.version()))
                .toList();
        return new Plan.Read(
                pins.isEmpty() ? source : new PinnedSource(source, pins),
                options.has("parallelism") ? options.atLeast("parallelism", 1) : 0,
                node.concurrency(),
                node.siteOrOp());
    }

    private Plan step(Node node, Fields options) {
        Op op = OpForms.named(node.op()).reader().apply(options);
        return new Plan.Then(inputs(node, 1).get(0), new Step(op, node.siteOrOp()).withConcurrency(node.concurrency()));
    }

    private List<Plan> inputs(Node node, int count) {
        if (node.inputs().size() != count) {
            throw new LineageException(
                    "Cannot give '" + node.op() + "' the inputs " + node.inputs() + ": it takes " + count);
        }
        return node.inputs().stream().map(plans::get).toList();
    }
}
