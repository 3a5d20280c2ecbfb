package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.BadRow;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.ColumnOps;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Converts blocks for a class inside a read task, and keeps the rows that bind to it. */
public final class RowCheck {
    private RowCheck() {}

    public static UnaryOperator<Block> of(ColumnOps.Convert convert, Schema input, Consumer<BadRow> rejects) {
        Guard guard = new Guard(new CallSite("decode", null, 0), rejects, () -> false);
        return ColumnKernels.convert(convert, input, guard)::process;
    }
}
