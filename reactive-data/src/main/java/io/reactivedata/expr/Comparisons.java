package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.error.ValueException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** Binds the comparison operators. */
final class Comparisons {
    private Comparisons() {}

    static Node bind(Relation relation, Operands call) {
        if (call.node(0) instanceof ConstantNode && !(call.node(1) instanceof ConstantNode)) {
            return bind(relation.mirrored(), call.on(call.node(1), call.node(0)));
        }
        if (call.type(0).kind() == DataKind.NULL || call.type(1).kind() == DataKind.NULL) {
            return ConstantNode.nullOf(DataType.BOOLEAN);
        }
        Node left =
                call.node(0) instanceof ConstantNode constant ? adapted(constant, call.type(1), call) : call.node(0);
        Node right =
                call.node(1) instanceof ConstantNode constant ? adapted(constant, left.type(), call) : call.node(1);
        Ordering ordering = ordering(left.type(), right.type(), call);
        if (right instanceof ConstantNode constant && !(left instanceof ConstantNode)) {
            Optional<Interval> interval =
                    exactlyAs(constant, left.type()).flatMap(bound -> Interval.of(relation, bound));
            if (interval.isPresent()) {
                return new RangeNode(call.on(left), interval.get());
            }
        }
        return call.on(left, right).total(DataType.BOOLEAN, batch -> compare(batch, ordering, relation));
    }

    static Ordering ordering(DataType left, DataType right, Operands call) {
        return Ordering.between(left, right)
                .orElseThrow(() -> call.refuse(left + " cannot be compared with " + right
                        + (left.isNested() || right.isNested() ? "" : "; cast one of them")));
    }

    /** Reads a constant as its writer meant it beside values of a type: text as a date, 0.1 as a decimal. */
    static ConstantNode adapted(ConstantNode constant, DataType other, Operands call) {
        Object value = constant.value();
        if (value instanceof String text && (Types.isTemporal(other) || other.kind() == DataKind.UUID)) {
            return parsed(text, other, call);
        } else if (value instanceof BigDecimal decimal && Types.isFloating(other)) {
            return ConstantNode.of(DataType.DOUBLE, decimal.doubleValue());
        } else if (value instanceof Number number
                && other.kind() == DataKind.DECIMAL
                && Double.isFinite(number.doubleValue())) {
            return ConstantNode.of(Literal.of(Decimals.digitsOf(number)));
        }
        return constant;
    }

    private static ConstantNode parsed(String text, DataType type, Operands call) {
        try {
            Object value = ValueText.parse(text, type);
            if (type.kind() == DataKind.INSTANT) {
                value = Moments.as(Moments.inUtc(value), type);
            }
            return ConstantNode.of(Literal.of(value));
        } catch (ValueException e) {
            throw call.refuse(ValueText.brief(text) + " is out of range for the digits that it has after the point");
        } catch (IllegalArgumentException | DateTimeException e) {
            throw call.refuse(ValueText.brief(text) + " is not " + ValueText.expected(DataType.STRING, type));
        }
    }

    /** Returns the value of a type that equals an adapted constant, if there is one. */
    static Optional<ConstantNode> exactlyAs(ConstantNode constant, DataType type) {
        if (constant.nullable()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new ConstantNode(type, Conversions.convert(constant.single(), constant.type(), type)));
        } catch (ValueException e) {
            return Optional.empty();
        }
    }

    private static Column compare(Batch batch, Ordering ordering, Relation relation) {
        IntUnaryOperator order = ordering.of(batch.column(0), batch.column(1));
        boolean[] out = new boolean[batch.size()];
        for (int row = 0; row < out.length; row++) {
            out[row] = batch.isValid(row) && relation.accepts(order.applyAsInt(row));
        }
        return batch.result(out);
    }
}
