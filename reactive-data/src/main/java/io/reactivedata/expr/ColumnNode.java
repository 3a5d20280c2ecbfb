package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.Schema;
import java.util.Map;

/** Reads a column of the block. */
final class ColumnNode extends Node {
    private final int position;
    private final Map<String, String> hints;

    ColumnNode(Schema schema, String name) {
        super(schema.field(name).type(), schema.field(name).nullable(), false);
        position = schema.positionOf(name);
        hints = schema.field(name).hints();
    }

    boolean isSameColumn(Node other) {
        return other instanceof ColumnNode that && position == that.position;
    }

    @Override
    Map<String, String> hints() {
        return hints;
    }

    @Override
    Column evaluate(Rows rows) {
        return rows.column(position);
    }
}
