package io.reactivedata.expr;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Turns expressions into nodes over one schema. */
final class Binder {
    private final Schema schema;

    Binder(Schema schema) {
        this.schema = schema;
    }

    BoundExpr bind(Expr expr) {
        return named(expr.name(), node(expr));
    }

    BoundExpr bindCondition(Expr expr) {
        return named("condition", condition(expr));
    }

    private static BoundExpr named(String name, Node node) {
        return new BoundExpr(new SchemaField(name, node.type(), node.nullable(), node.hints()), node);
    }

    Node node(Expr expr) {
        if (expr instanceof ColumnRef column) {
            return new ColumnNode(schema, column.name());
        } else if (expr instanceof Literal literal) {
            return ConstantNode.of(literal);
        } else if (expr instanceof Alias alias) {
            return node(alias.value());
        } else if (expr instanceof Cast cast) {
            return cast(cast);
        } else if (expr instanceof FieldRef field) {
            return FieldNode.bind(field, node(field.struct()));
        } else if (expr instanceof Call call) {
            return Functions.bind(new Operands(call, call.function(), nodes(call.arguments())));
        } else if (expr instanceof When when) {
            return ChoiceNode.when(
                    when.conditions().stream().map(this::condition).toList(),
                    new Operands(when, "when", nodes(when.values())));
        }
        throw new SchemaException(
                "Cannot use " + expr + " here: an aggregate belongs in aggregate(...), outside any other");
    }

    private List<Node> nodes(List<Expr> exprs) {
        // A loop, since a stream would spend many stack frames on each level of the tree.
        List<Node> nodes = new ArrayList<>(exprs.size());
        for (Expr expr : exprs) {
            nodes.add(node(expr));
        }
        return nodes;
    }

    private Node cast(Cast cast) {
        Operands operands = new Operands(cast, "cast", List.of(node(cast.value())));
        if (!Conversions.canConvert(operands.type(0), cast.type())) {
            throw operands.refuse("there is no conversion from " + operands.type(0) + " to " + cast.type());
        }
        return operands.converted(0, cast.type());
    }

    private Node condition(Expr expr) {
        return asCondition(node(expr), expr::toString);
    }

    static Node asCondition(Node node, Supplier<String> text) {
        return switch (node.type().kind()) {
            case BOOLEAN -> node;
            case NULL -> ConstantNode.nullOf(DataType.BOOLEAN);
            default ->
                throw new SchemaException(
                        "Cannot use " + text.get() + " as a condition: it is " + node.type() + ", not boolean");
        };
    }
}
