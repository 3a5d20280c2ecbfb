package io.reactivedata.expr;

import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import java.util.Map;

/** One step of a bound expression. */
abstract class Node {
    private final DataType type;
    private final boolean nullable;
    private final boolean canFail;

    Node(DataType type, boolean nullable, boolean canFail) {
        this.type = type;
        this.nullable = nullable;
        this.canFail = canFail;
    }

    final DataType type() {
        return type;
    }

    final boolean nullable() {
        return nullable;
    }

    final boolean canFail() {
        return canFail;
    }

    Map<String, String> hints() {
        return Map.of();
    }

    /** Returns one value for each of the rows. */
    abstract Column evaluate(Rows rows);

    /** Returns those of the rows where this condition is true. */
    Rows select(Rows rows) {
        Column flags = evaluate(rows);
        return rows.where(Vectors.booleans(flags), flags.validity());
    }
}
