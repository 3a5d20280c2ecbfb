package io.reactivedata.internal.lineage;

import io.reactivedata.connector.InputVersion;
import io.reactivedata.error.LineageException;
import io.reactivedata.internal.plan.CallSite;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One step of a document.
 *
 * @param inputs the ids of earlier nodes. A node's id is its place in the list.
 * @param options JSON, which only loading makes sense of
 * @param concurrency 0 for the default
 * @param pins what a read must find, or nothing if it is not pinned
 */
record Node(
        String op,
        List<Integer> inputs,
        Map<String, Object> options,
        int concurrency,
        @Nullable CallSite site,
        List<InputVersion> pins) {
    static final String READ = "read";
    static final String UNION = "union";
    static final String JOIN = "join";
    static final String WRITE = "write";

    Map<String, Object> toJson(int id) {
        return JsonText.object(
                "id", id,
                "op", op,
                "inputs", inputs.isEmpty() ? null : inputs,
                "options", options.isEmpty() ? null : options,
                "concurrency", concurrency == 0 ? null : concurrency,
                "site",
                        site == null
                                ? null
                                : JsonText.object("method", site.method(), "file", site.file(), "line", site.line()),
                "pins",
                        pins.isEmpty()
                                ? null
                                : pins.stream().map(Node::pinToJson).toList());
    }

    private static Map<String, Object> pinToJson(InputVersion pin) {
        return JsonText.object("name", pin.name(), "bytes", pin.bytes(), "version", pin.version());
    }

    static Node read(Fields json, int id) {
        if (json.get("id", Integer.class) != id) {
            throw new LineageException("Cannot use the id " + json.get("id", Integer.class) + ": ids count up from 0");
        }
        Node node = new Node(
                json.get("op", String.class),
                json.list("inputs", Integer.class),
                json.map("options", Object.class),
                json.has("concurrency") ? json.atLeast("concurrency", 1) : 0,
                json.find("site", Fields.class).map(Node::readSite).orElse(null),
                json.list("pins", Fields.class).stream().map(Node::readPin).toList());
        json.requireAllRead();
        for (int input : node.inputs) {
            if (input < 0 || input >= id) {
                throw new LineageException("Cannot take rows from node " + input
                        + ": an input must be an earlier node, so that there is no cycle");
            }
        }
        return node;
    }

    private static CallSite readSite(Fields site) {
        return new CallSite(
                site.get("method", String.class), site.get("file", String.class), site.get("line", Integer.class));
    }

    private static InputVersion readPin(Fields pin) {
        return new InputVersion(
                pin.get("name", String.class), pin.get("bytes", Long.class), pin.get("version", String.class));
    }

    CallSite siteOrOp() {
        return site == null ? new CallSite(op, null, 0) : site;
    }

    Node withoutSite() {
        return new Node(op, inputs, options, concurrency, null, pins);
    }

    Node withoutConcurrency() {
        return new Node(op, inputs, options, 0, site, pins);
    }

    Node withPins(List<InputVersion> versions) {
        return new Node(op, inputs, options, concurrency, site, versions);
    }
}
