package io.reactivedata.expr;

import io.reactivedata.error.internal.Plural;
import java.util.List;
import java.util.Locale;

/**
 * One value computed from many rows. Nulls are skipped.
 *
 * @param arguments the value to aggregate, or nothing for a count of rows; for a quantile, then its fraction
 */
public record Aggregate(Kind kind, List<Expr> arguments) implements Expr {
    /** What is computed. */
    public enum Kind {
        COUNT,
        SUM,
        AVG,
        MIN,
        MAX,
        STDDEV,
        FIRST,
        LAST,
        COLLECT,
        COUNT_DISTINCT,
        QUANTILE
    }

    public Aggregate {
        arguments = List.copyOf(arguments);
        if (arguments.size() != (kind == Kind.QUANTILE ? 2 : 1) && !(arguments.isEmpty() && kind == Kind.COUNT)) {
            throw new IllegalArgumentException(
                    "Cannot compute " + kind + " of " + Plural.of(arguments.size(), "argument"));
        }
        if (kind == Kind.QUANTILE && !isFraction(arguments.get(1))) {
            throw new IllegalArgumentException(
                    "Cannot compute the quantile " + arguments.get(1) + ": it must be a constant from 0.0 to 1.0");
        }
    }

    private static boolean isFraction(Expr expr) {
        return expr instanceof Literal literal && literal.value() instanceof Double value && value >= 0 && value <= 1;
    }

    @Override
    public List<Expr> children() {
        return arguments;
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Aggregate(kind, children);
    }

    @Override
    public boolean hasAggregate() {
        return true;
    }

    @Override
    public String toString() {
        String name =
                kind == Kind.COUNT_DISTINCT ? "countDistinct" : kind.name().toLowerCase(Locale.ROOT);
        return name + CallText.list(arguments);
    }
}
