package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Row;
import io.reactivedata.block.Schema;
import io.reactivedata.expr.Expr;
import io.reactivedata.function.RowFunction;
import io.reactivedata.function.RowMerger;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.plan.ElementType;
import io.reactivedata.internal.plan.KeyedOps;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.Step;
import java.util.List;

/** The rows of a dataset, {@link Dataset#groupBy grouped} by some columns. The groups come in no particular order. */
public final class GroupedDataset<T> {
    private final Dataset<T> rows;
    private final ElementType<T> type;
    private final List<String> keys;

    GroupedDataset(Dataset<T> rows, ElementType<T> type, List<String> keys) {
        this.rows = rows;
        this.type = type;
        this.keys = keys;
    }

    /** Reduces each group to one row, of its keys and then the aggregates. */
    public Dataset<Row> aggregate(Expr first, Expr... more) {
        return aggregate(Arguments.listOf(first, more));
    }

    public Dataset<Row> aggregate(List<Expr> aggregates) {
        return then(new KeyedOps.Group(keys, Arguments.atLeastOne(aggregates, "aggregate")), ElementType.ROW);
    }

    /**
     * Merges the rows of each group into one. Parts of a group are merged on all workers, so it need not fit in memory. If
     * the function throws, that fails the run. For a state of another type, see {@link io.reactivedata.expr.Aggregator}.
     */
    public Dataset<T> reduce(RowMerger<T> merger) {
        return then(new KeyedOps.Reduce<>(keys, type, requireNonNull(merger, "merger")), type);
    }

    /**
     * Replaces the rows of each group by any number of results, which are taken as they are requested. The function gets the
     * rows in their order, as a list that cannot be changed. The list of a large group reads its rows from the spill as
     * they are used, until the last result has been taken. If the function throws, that fails the run.
     */
    public <R> Dataset<R> mapGroups(
            Class<R> result, RowFunction<? super List<T>, ? extends Iterable<? extends R>> function) {
        return mapping(ElementType.of(result), function);
    }

    public Dataset<Row> mapGroups(Schema result, RowFunction<? super List<T>, ? extends Iterable<Row>> function) {
        return mapping(ElementType.of(result), function);
    }

    private <R> Dataset<R> mapping(
            ElementType<R> result, RowFunction<? super List<T>, ? extends Iterable<? extends R>> function) {
        return then(new KeyedOps.MapGroups<>(keys, type, result, requireNonNull(function, "function")), result);
    }

    private <R> Dataset<R> then(Op op, ElementType<R> result) {
        return rows.then(new Step(op, CallSite.into(GroupedDataset.class)), result);
    }
}
