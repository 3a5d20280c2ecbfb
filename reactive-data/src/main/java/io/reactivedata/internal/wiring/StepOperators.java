package io.reactivedata.internal.wiring;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.internal.exchange.Exchange;
import io.reactivedata.internal.exchange.Workspace;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.keyed.Grouping;
import io.reactivedata.internal.keyed.Joining;
import io.reactivedata.internal.keyed.Sorting;
import io.reactivedata.internal.keyed.Windowing;
import io.reactivedata.internal.keyed.Zipping;
import io.reactivedata.internal.operator.Aggregation;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.operator.MapBatches;
import io.reactivedata.internal.operator.OpenMappers;
import io.reactivedata.internal.operator.Operator;
import io.reactivedata.internal.operator.OperatorFactory;
import io.reactivedata.internal.operator.Reduction;
import io.reactivedata.internal.plan.BatchOps;
import io.reactivedata.internal.plan.ColumnOps;
import io.reactivedata.internal.plan.JoinKind;
import io.reactivedata.internal.plan.KeyedOps;
import io.reactivedata.internal.plan.Op;
import io.reactivedata.internal.plan.PositionalOp;
import io.reactivedata.internal.plan.ResolvedJoin;
import io.reactivedata.internal.plan.SplitOps;
import io.reactivedata.internal.plan.Step;
import io.reactivedata.internal.plan.WindowGroup;
import io.reactivedata.internal.planner.EngineSettings;
import io.reactivedata.internal.positional.PositionalOperators;
import io.reactivedata.internal.spill.SpillArea;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BinaryOperator;
import reactor.core.publisher.Flux;

/** Finds the operator of each step of a run, among those that need no exchange and those that exchange rows. */
public final class StepOperators {
    private final OperatorFactory simple;
    private final Exchange exchange;
    private final OpenMappers mappers;

    public StepOperators(Scope scope, EngineSettings settings, SpillArea spillArea, OpenMappers mappers) {
        this.mappers = mappers;
        simple = new OperatorFactory(scope, settings.blockRows());
        exchange = new Exchange(
                new Workspace(scope, spillArea), settings.threads(), settings.memoryBudget(), settings.blockRows());
    }

    public Exchange exchange() {
        return exchange;
    }

    /** Returns the operator of a step, or the first half of a reduction. */
    public Operator operatorOf(Step step, Schema input, Guard guard) {
        Op op = step.op();
        if (op.isNarrow()) {
            return narrowOperatorOf(step, input, guard, simple);
        } else if (op instanceof KeyedOps.Sort sort) {
            return new Sorting(sort, exchange);
        } else if (op instanceof WindowGroup windows) {
            return new Windowing(windows, input, guard, exchange);
        } else if (op instanceof KeyedOps.MapGroups<?, ?> map) {
            return Grouping.of(map, input, guard, exchange)::gather;
        } else if (op instanceof PositionalOp positional) {
            return PositionalOperators.of(positional, input, 0, exchange);
        } else if (op instanceof BatchOps.MapBatches) {
            return new MapBatches(step, exchange.threads(), mappers, guard, simple.scope());
        }
        return op.reduces() ? reductionOf(op, input, guard).inTasks() : simple.operatorOf(step, input, guard);
    }

    /** Returns the operator of a narrow step, which needs nothing else of its run. */
    static Operator narrowOperatorOf(Step step, Schema input, Guard guard, OperatorFactory simple) {
        return step.op() instanceof SplitOps.ByKey split
                ? PositionalOperators.of(split, input)
                : simple.operatorOf(step, input, guard);
    }

    public Reduction reductionOf(Op op, Schema input, Guard guard) {
        if (op instanceof KeyedOps.Group group) {
            return Grouping.of(group, input, guard, exchange);
        } else if (op instanceof KeyedOps.Distinct distinct) {
            return Grouping.of(distinct, input, guard, exchange);
        } else if (op instanceof KeyedOps.Reduce<?> reduce) {
            return Grouping.of(reduce, input, guard, exchange);
        }
        return new Aggregation(((ColumnOps.Aggregate) op).exprs(), input, guard);
    }

    public BinaryOperator<Flux<Block>> joiningOf(ResolvedJoin join, Schema left, Schema right) {
        Guard guard = new Guard(join.site(), null, simple.scope()::isStopped);
        BinaryOperator<Flux<Block>> joining = join.spec().kind() == JoinKind.ZIP
                ? new Zipping(join, left, right, 0, guard, exchange)::apply
                : new Joining(join, left, right, guard, exchange)::apply;
        return (leftRows, rightRows) -> decliningIfUnused(leftRows, late -> joining.apply(late, rightRows));
    }

    /** Lets a cancel reach an input that has not started, so that a shared one keeps no blocks for it. */
    private static Flux<Block> decliningIfUnused(Flux<Block> input, Operator operator) {
        return Flux.defer(() -> {
            AtomicBoolean claimed = new AtomicBoolean();
            return operator.apply(Flux.defer(() -> claimed.getAndSet(true) ? Flux.never() : input))
                    .doOnCancel(() -> {
                        if (!claimed.getAndSet(true)) {
                            Fluxes.decline(input);
                        }
                    });
        });
    }
}
