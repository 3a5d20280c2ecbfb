package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataType;
import org.jspecify.annotations.Nullable;

/** A value that is known before the first row. */
final class ConstantNode extends Node {
    private final Column single;

    ConstantNode(DataType type, Column single) {
        super(type, single.isNull(0), false);
        this.single = single.flat();
    }

    static ConstantNode of(DataType type, @Nullable Object value) {
        return new ConstantNode(type, Column.constant(type, value, 1));
    }

    static ConstantNode of(Literal literal) {
        return of(literal.type(), literal.value());
    }

    static ConstantNode nullOf(DataType type) {
        return of(type, null);
    }

    Column single() {
        return single;
    }

    @Nullable
    Object value() {
        return single.value(type(), 0);
    }

    @Override
    Column evaluate(Rows rows) {
        return new ConstantColumn(single, rows.count());
    }
}
