package io.reactivedata.internal.operator;

import io.reactivedata.block.Schema;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.ColumnOps;
import io.reactivedata.internal.plan.FunctionOps;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.RowOps;
import io.reactivedata.internal.plan.Step;

/** Makes the operator of a resolved step. */
public record OperatorFactory(Scope scope, int blockRows) {
    public Operator operatorOf(Step step, Schema input, Guard guard) {
        Op op = step.op();
        if (op instanceof RowOps.Explode explode) {
            return new Explode(explode, input, blockRows);
        } else if (op instanceof RowOps.Limit limit) {
            return new Limit(limit.rows());
        } else if (op instanceof FunctionOps.MapRows<?, ?> map) {
            return new MapRows<>(map, input, guard);
        } else if (op instanceof FunctionOps.FlatMapRows<?, ?> flatMap) {
            return new FlatMap<>(flatMap, input, guard, blockRows);
        } else if (op instanceof FunctionOps.MapAsync<?, ?> map) {
            return new AsyncMap<>(map, input, step.concurrency(), blockRows, guard, scope);
        } else if (op instanceof FunctionOps.TransformBlocks transform) {
            return new Transform(transform, guard, scope);
        }
        return new PerBlock(kernelOf(op, input, guard));
    }

    private static Kernel kernelOf(Op op, Schema input, Guard guard) {
        if (op instanceof ColumnOps.Select select) {
            return ColumnKernels.select(select, input, guard);
        } else if (op instanceof ColumnOps.Convert convert) {
            return ColumnKernels.convert(convert, input, guard);
        } else if (op instanceof RowOps.Filter filter) {
            return ColumnKernels.filter(filter, input, guard);
        } else if (op instanceof RowOps.Require require) {
            return ColumnKernels.require(require.condition(), input, guard);
        } else if (op instanceof RowOps.OnBadRows || op instanceof RowOps.Boundary) {
            return block -> block;
        } else if (op instanceof FunctionOps.FilterRows<?> filter) {
            return filter(filter, input, guard);
        } else if (op instanceof FunctionOps.CheckRows check) {
            return RowKernels.filter(check.in().reader(input), element -> true, guard);
        } else if (op instanceof FunctionOps.MapBlocks map) {
            return RowKernels.mapBlocks(map.output(), map.function(), guard);
        }
        throw new IllegalStateException(
                "Cannot run " + op + ": neither OperatorFactory nor StepOperators has a case for it");
    }

    private static <T> Kernel filter(FunctionOps.FilterRows<T> op, Schema input, Guard guard) {
        return RowKernels.filter(op.in().reader(input), op.predicate(), guard);
    }
}
