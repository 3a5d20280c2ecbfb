package io.reactivedata.expr;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Evaluates arguments once for a body that uses them several times, so that nested calls do not multiply the work. */
final class LetNode extends Node {
    private final List<Node> arguments;
    private final Schema schema;
    private final Node body;

    private LetNode(List<Node> arguments, Schema schema, Node body) {
        super(body.type(), body.nullable(), body.canFail() || arguments.stream().anyMatch(Node::canFail));
        this.arguments = arguments;
        this.schema = schema;
        this.body = body;
    }

    /** Binds a body to stand-ins for the arguments of a call. */
    static Node bind(Operands call, Function<Operands, Node> body) {
        Schema schema = Schema.of(IntStream.range(0, call.size())
                .mapToObj(i -> SchemaField.of(Integer.toString(i), call.type(i))
                        .withNullable(call.node(i).nullable()))
                .toList());
        Node[] standIns = new Node[call.size()];
        Arrays.setAll(
                standIns,
                i -> call.node(i) instanceof ConstantNode ? call.node(i) : new ColumnNode(schema, Integer.toString(i)));
        return new LetNode(call.nodes(), schema, body.apply(call.on(standIns)));
    }

    @Override
    Column evaluate(Rows rows) {
        List<Column> columns = new ArrayList<>(arguments.size());
        for (Node argument : arguments) {
            columns.add(argument.evaluate(rows));
        }
        return body.evaluate(Rows.all(Block.of(schema, rows.count(), columns)));
    }
}
