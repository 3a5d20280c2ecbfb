package io.reactivedata;

import io.reactivedata.block.Row;
import io.reactivedata.expr.Expr;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.plan.WindowGroup;
import io.reactivedata.internal.plan.WindowSpec;
import java.util.List;

/** The rows of a dataset, {@link Dataset#groupBy(Tumbling, String...) grouped} by windows of time and some columns. */
public final class WindowedDataset {
    private final Dataset<?> rows;
    private final WindowSpec windows;
    private final List<String> keys;

    WindowedDataset(Dataset<?> rows, WindowSpec windows, List<String> keys) {
        this.rows = rows;
        this.windows = windows;
        this.keys = keys;
    }

    /**
     * Reduces each group to one row of {@code window_start}, {@code window_end}, the keys and the aggregates, in no particular
     * order. A stream emits a window once, at the end of the epoch that closes it. A row that comes later, or has no time, is
     * a {@link Dataset#onBadRows bad row}.
     */
    public Dataset<Row> aggregate(Expr first, Expr... more) {
        return aggregate(Arguments.listOf(first, more));
    }

    public Dataset<Row> aggregate(List<Expr> aggregates) {
        Op op = new WindowGroup(windows, keys, Arguments.atLeastOne(aggregates, "aggregate"));
        return rows.then(new Step(op, CallSite.into(WindowedDataset.class)), ElementType.ROW);
    }
}
