package io.reactivedata;

import io.reactivedata.block.Row;
import io.reactivedata.expr.Expr;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.KeyedOps;
import io.reactivedata.internal.plan.Step;
import java.util.List;

/** The rows of a dataset, {@link Dataset#groupBy grouped} by some columns. */
public final class GroupedDataset {
    private final Dataset<?> rows;
    private final List<String> keys;

    GroupedDataset(Dataset<?> rows, List<String> keys) {
        this.rows = rows;
        this.keys = keys;
    }

    /** Reduces each group to one row, of its keys and then the aggregates. The groups come in no particular order. */
    public Dataset<Row> aggregate(Expr first, Expr... more) {
        return aggregate(Arguments.listOf(first, more));
    }

    public Dataset<Row> aggregate(List<Expr> aggregates) {
        KeyedOps.Group group = new KeyedOps.Group(keys, Arguments.atLeastOne(aggregates, "aggregate"));
        return rows.then(new Step(group, CallSite.into(GroupedDataset.class)), ElementType.ROW);
    }
}
