package io.reactivedata.expr;

import io.reactivedata.block.BooleanColumn;
import io.reactivedata.block.Column;
import io.reactivedata.block.ConstantColumn;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Validity;

/** Tests for nulls, or for their absence. */
final class NullTestNode extends Node {
    private final Node value;
    private final boolean wantsNull;

    NullTestNode(Node value, boolean wantsNull) {
        super(DataType.BOOLEAN, false, value.canFail());
        this.value = value;
        this.wantsNull = wantsNull;
    }

    @Override
    Column evaluate(Rows rows) {
        Validity validity = value.evaluate(rows).validity();
        if (!validity.mayHaveNulls()) {
            return new ConstantColumn(BooleanColumn.of(!wantsNull), rows.count());
        }
        boolean[] out = new boolean[rows.count()];
        for (int i = 0; i < out.length; i++) {
            out[i] = validity.isValid(i) != wantsNull;
        }
        return BooleanColumn.of(out);
    }
}
