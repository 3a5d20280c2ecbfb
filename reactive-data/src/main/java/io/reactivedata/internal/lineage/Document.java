package io.reactivedata.internal.lineage;

import io.reactivedata.error.LineageException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A lineage: a flat list of nodes, each after its inputs, and the ids of those whose results are wanted. */
public final class Document {
    /** The format that is written. Every earlier one stays readable. */
    private static final int FORMAT = 1;

    private static final int MAX_NODES = 100_000;

    final List<Node> nodes;
    final List<Integer> outputs;

    Document(List<Node> nodes, List<Integer> outputs) {
        this.nodes = List.copyOf(nodes);
        this.outputs = List.copyOf(outputs);
    }

    /** Checks the shape of a document. What its nodes mean is checked on loading, which takes a catalog. */
    public static Document parse(String text) {
        long format = JsonText.peek(text, "format").orElse(0L);
        if (format > FORMAT) {
            throw new LineageException("Cannot read a lineage of format " + format
                    + ": it is newer than this release, which reads up to format " + FORMAT
                    + ". Upgrade reactive-data");
        }
        if (!(JsonText.parse(text) instanceof Map<?, ?> tree) || !tree.containsKey("format")) {
            throw new LineageException("Cannot read the text as lineage: it is not an object with a 'format'");
        }
        Fields json = Fields.of(tree);
        json.atLeast("format", 1);
        Document document =
                new Document(readNodes(json.list("nodes", Object.class)), json.list("outputs", Integer.class));
        json.requireAllRead();
        document.checkOutputs();
        return document;
    }

    private static List<Node> readNodes(List<Object> json) {
        if (json.size() > MAX_NODES) {
            throw new LineageException(
                    "Cannot use a lineage of " + json.size() + " nodes: it is too large. The most is " + MAX_NODES);
        }
        List<Node> nodes = new ArrayList<>();
        for (Object node : json) {
            try {
                nodes.add(Node.read(Fields.of(node), nodes.size()));
            } catch (LineageException e) {
                throw new LineageException(e.getMessage() + "\n  in node " + nodes.size() + " of the lineage", e);
            }
        }
        return nodes;
    }

    /** A node that leads nowhere would be left out without a word, even if it is a write. */
    private void checkOutputs() {
        if (outputs.isEmpty() || outputs.stream().anyMatch(id -> id < 0 || id >= nodes.size())) {
            throw new LineageException("Cannot use the outputs " + outputs
                    + ": a lineage needs one or more, each the id of one of its " + nodes.size() + " nodes");
        }
        int unused = reached(node -> true).nextClearBit(0);
        if (unused < nodes.size()) {
            throw new LineageException("Cannot use node " + unused + " of the lineage: it leads to no output");
        }
    }

    /** Returns the ids of the nodes that are found from the outputs, going on to the inputs of some. */
    BitSet reached(Predicate<Node> passes) {
        BitSet reached = new BitSet();
        outputs.forEach(reached::set);
        for (int id = nodes.size() - 1; id >= 0; id--) {
            if (reached.get(id) && passes.test(nodes.get(id))) {
                nodes.get(id).inputs().forEach(reached::set);
            }
        }
        return reached;
    }

    public boolean hasWrite() {
        return nodes.stream().anyMatch(node -> node.op().equals(Node.WRITE));
    }

    public Document withoutSites() {
        return new Document(nodes.stream().map(Node::withoutSite).toList(), outputs);
    }

    public Document withoutPins() {
        return new Document(nodes.stream().map(node -> node.withPins(List.of())).toList(), outputs);
    }

    /** Returns each node as a line of JSON. */
    List<String> lines() {
        return IntStream.range(0, nodes.size())
                .mapToObj(id -> JsonText.print(nodes.get(id).toJson(id)))
                .toList();
    }

    public String toJson() {
        return "{\n  \"format\": " + FORMAT + ",\n  \"nodes\": [\n    " + String.join(",\n    ", lines())
                + "\n  ],\n  \"outputs\": " + JsonText.print(outputs) + "\n}\n";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Document that && nodes.equals(that.nodes) && outputs.equals(that.outputs);
    }

    @Override
    public int hashCode() {
        return nodes.hashCode();
    }
}
