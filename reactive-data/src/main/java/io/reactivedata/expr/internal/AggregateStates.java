package io.reactivedata.expr.internal;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataKind;
import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.error.SchemaException;
import io.reactivedata.expr.Aggregate;
import io.reactivedata.expr.BoundExpr;
import io.reactivedata.expr.ColumnRef;
import io.reactivedata.expr.Expr;
import io.reactivedata.expr.Expressions;
import io.reactivedata.expr.Literal;
import io.reactivedata.expr.UserAggregate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Splits expressions over aggregates into the states to accumulate, each only once, and expressions over those. */
final class AggregateStates {
    private static final int PORTABLE_DIGITS = 38;
    private static final Set<Aggregate.Kind> NEVER_NULL =
            Set.of(Aggregate.Kind.COUNT, Aggregate.Kind.COUNT_DISTINCT, Aggregate.Kind.COLLECT);

    /** One column of a partial result. */
    record State(SchemaField field, Function<Block, Column> input, Accumulator accumulator) {
        SchemaField result() {
            return SchemaField.of(field.name(), accumulator.resultType()).withNullable(field.nullable());
        }
    }

    private final Schema input;
    private final Supervisor supervisor;
    private final Map<Expr, State> states = new LinkedHashMap<>();
    private final Set<String> names = new HashSet<>();

    AggregateStates(Schema input, Supervisor supervisor) {
        this.input = input;
        this.supervisor = supervisor;
    }

    List<State> states() {
        return List.copyOf(states.values());
    }

    /** Returns the expression with references to states in place of its aggregates. */
    Expr overStates(Expr expr) {
        if (expr instanceof Aggregate aggregate) {
            return finisher(aggregate);
        }
        if (expr instanceof UserAggregate user) {
            UserArguments arguments = new UserArguments(user, input);
            Accumulator accumulator = new UserAccumulator<>(user.aggregator(), arguments.schema(), supervisor);
            return state(user, arguments::evaluate, accumulator, true);
        }
        if (expr instanceof ColumnRef column) {
            throw new SchemaException("Cannot use column '"
                    + input.field(column.name()).name() + "' outside an aggregate: wrap it in one, such as min or sum");
        }
        return expr.withChildren(expr.children().stream().map(this::overStates).toList());
    }

    private Expr finisher(Aggregate aggregate) {
        Expr value = aggregate.arguments().isEmpty()
                ? Expressions.lit(true)
                : aggregate.arguments().get(0);
        BoundExpr bound = value.bind(input);
        DataType type = bound.field().type();
        return switch (aggregate.kind()) {
            case COUNT -> state(aggregate, bound, new Count());
            case MIN, MAX -> {
                require(!type.isNested(), aggregate, type, "values that have an order");
                yield state(aggregate, bound, new Extreme(type, aggregate.kind() == Aggregate.Kind.MAX));
            }
            case FIRST, LAST -> state(aggregate, bound, new Endmost(type, aggregate.kind() == Aggregate.Kind.LAST));
            case COLLECT -> state(aggregate, bound, new Collect(type));
            case COUNT_DISTINCT -> state(aggregate, bound, new DistinctCount(type));
            case STDDEV -> state(aggregate, asDoubles(aggregate, value, type), new Deviation());
            case QUANTILE -> quantile(aggregate, value, type);
            case SUM -> sum(aggregate, bound).cast(sumType(type));
            case AVG -> sum(aggregate, bound).div(finisher(new Aggregate(Aggregate.Kind.COUNT, List.of(value))));
        };
    }

    /** All quantiles of a value share the state of its median. */
    private Expr quantile(Aggregate aggregate, Expr value, DataType type) {
        Aggregate median = new Aggregate(Aggregate.Kind.QUANTILE, List.of(value, Expressions.lit(0.5)));
        Expr all = state(median, asDoubles(aggregate, value, type), new Quantiles());
        Quantiles shared = (Quantiles) requireNonNull(states.get(median)).accumulator();
        Literal fraction = (Literal) aggregate.arguments().get(1);
        return all.field(shared.include((Double) requireNonNull(fraction.value())));
    }

    private Expr sum(Aggregate aggregate, BoundExpr bound) {
        DataType type = bound.field().type();
        require(type.isNumeric() || type.kind() == DataKind.NULL, aggregate, type, "numbers");
        Accumulator sum = sumType(type).kind() == DataKind.DOUBLE ? new FloatingSum() : new ExactSum(type);
        return state(new Aggregate(Aggregate.Kind.SUM, aggregate.arguments()), bound, sum);
    }

    /** Multiplying rounds to the nearest double, where a cast would refuse a number that is not one. */
    private BoundExpr asDoubles(Aggregate aggregate, Expr value, DataType type) {
        require(type.isNumeric() || type.kind() == DataKind.NULL, aggregate, type, "numbers");
        return value.times(1.0).cast(DataType.DOUBLE).bind(input);
    }

    private static DataType sumType(DataType type) {
        return switch (type.kind()) {
            case FLOAT, DOUBLE -> DataType.DOUBLE;
            case DECIMAL ->
                type.precision() <= PORTABLE_DIGITS
                        ? DataType.decimal(PORTABLE_DIGITS, type.scale())
                        : new ExactSum(type).stateType();
            default -> DataType.LONG;
        };
    }

    private Expr state(Aggregate aggregate, BoundExpr bound, Accumulator accumulator) {
        return state(aggregate, bound::evaluate, accumulator, !NEVER_NULL.contains(aggregate.kind()));
    }

    private Expr state(Expr aggregate, Function<Block, Column> values, Accumulator accumulator, boolean nullable) {
        State state = states.computeIfAbsent(aggregate, unused -> {
            // Errors quote the name, so it is the aggregate's text; but different aggregates may read alike.
            String name = aggregate.toString();
            while (!names.add(name)) {
                name += "'";
            }
            SchemaField field = SchemaField.of(name, accumulator.stateType());
            return new State(field.withNullable(nullable), values, accumulator);
        });
        return Expressions.col(state.field.name());
    }

    private static void require(boolean fits, Aggregate aggregate, DataType type, String wanted) {
        if (!fits) {
            throw new SchemaException("Cannot compute " + aggregate + ": it needs " + wanted + ", not " + type);
        }
    }
}
