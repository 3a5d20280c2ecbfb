package io.reactivedata.expr;

import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.error.SchemaException;
import io.reactivedata.error.internal.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The bound arguments of one call, with what a function needs to check them and to become a node. */
final class Operands {

    private final Expr source;
    private final String function;
    private final List<Node> nodes;

    Operands(Expr source, String function, List<Node> nodes) {
        this.source = source;
        this.function = function;
        this.nodes = nodes;
    }

    String function() {
        return function;
    }

    List<Node> nodes() {
        return nodes;
    }

    int size() {
        return nodes.size();
    }

    Node node(int index) {
        if (index >= nodes.size()) {
            throw refuse("it has too few arguments");
        }
        return nodes.get(index);
    }

    DataType type(int index) {
        return node(index).type();
    }

    /** Returns the same call on other nodes. */
    Operands on(Node... others) {
        return new Operands(source, function, List.of(others));
    }

    /** Returns a call of another function that stands in for this one, also in errors. */
    Operands as(String otherFunction) {
        return new Operands(source, otherFunction, nodes);
    }

    Operands with(int index, Node replacement) {
        List<Node> changed = new ArrayList<>(nodes);
        changed.set(index, replacement);
        return new Operands(source, function, changed);
    }

    Operands expect(int index, DataType type) {
        return expect(index, type::equals, type, type.toString());
    }

    /** Requires an argument of a fitting type. One that is only ever null is given the type {@code ifNull}. */
    Operands expect(int index, Predicate<DataType> fits, DataType ifNull, String wanted) {
        if (type(index).kind() == DataKind.NULL) {
            return with(index, ConstantNode.nullOf(ifNull));
        }
        if (!fits.test(type(index))) {
            throw refuse(
                    "it needs " + wanted + ", but " + brief(source.children().get(index)) + " is " + type(index));
        }
        return this;
    }

    Operands expectNumber(int index) {
        return expect(index, DataType::isNumeric, DataType.INT, "a number");
    }

    Operands expectInteger(int index) {
        return expect(index, Types::isInteger, DataType.INT, "an integer");
    }

    /** Returns an argument that must be known before the first row. */
    <T> T constant(int index, Class<T> javaType) {
        Object value = node(index) instanceof ConstantNode constant ? constant.value() : null;
        if (!javaType.isInstance(value)) {
            throw refuse("argument " + (index + 1) + " must be a constant " + javaType.getSimpleName());
        }
        return javaType.cast(value);
    }

    List<Node> conditions() {
        return IntStream.range(0, size())
                .mapToObj(i -> Binder.asCondition(
                        node(i), () -> brief(source.children().get(i))))
                .toList();
    }

    Node converted(int index, DataType to) {
        DataType from = type(index);
        if (from.equals(to)) {
            return node(index);
        }
        Kernel conversion = batch -> Conversions.convert(batch.column(0), from, to);
        return on(node(index)).apply(to, conversion, !Types.alwaysFits(from, to), false);
    }

    /** Converts all arguments to their common type. */
    List<Node> widened() {
        DataType common = type(0);
        for (Node node : nodes) {
            DataType known = common;
            common = Widening.common(known, node.type())
                    .orElseThrow(() -> refuse(known + " and " + node.type() + " have no common type; cast one"));
        }
        DataType target = common;
        return IntStream.range(0, size()).mapToObj(i -> converted(i, target)).toList();
    }

    /** Applies a kernel that has a result for all values. */
    Node total(DataType type, Kernel kernel) {
        return apply(type, kernel, false, false);
    }

    /** Applies a kernel that throws a {@link ValueException} for some values. */
    Node fallible(DataType type, Kernel kernel) {
        return apply(type, kernel, true, false);
    }

    Node apply(DataType type, Kernel kernel, boolean canFail, boolean addsNulls) {
        boolean nullable = addsNulls || nodes.stream().anyMatch(Node::nullable);
        return new KernelNode(source, nodes, kernel, type, nullable, canFail).folded();
    }

    SchemaException refuse(String reason) {
        return new SchemaException("Cannot compute " + brief(source) + ": " + reason);
    }

    static String brief(Expr expr) {
        return Quotes.passage(Alias.strip(expr).toString());
    }
}
