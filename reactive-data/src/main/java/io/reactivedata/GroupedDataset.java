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
     * Merges the rows of each group into one: an aggregate of your own, whose state is the element. Parts of a group are
     * merged on all workers, so it need not fit in memory. If the function throws, that fails the run.
     */
    public Dataset<T> reduce(RowMerger<T> merger) {
        return then(new KeyedOps.Reduce<>(keys, type, requireNonNull(merger, "merger")), type);
    }

    /** * Replaces the rows of each group, which the function gets in their order, by any number of results. A group must fit
     * in memory. No single row is to blame if the function throws, so that fails the run.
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
