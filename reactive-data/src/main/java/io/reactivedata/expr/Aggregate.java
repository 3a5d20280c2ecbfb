package io.reactivedata.expr;

import java.util.List;
import java.util.Locale;

/**
 * One value computed from many rows. Nulls are skipped.
 *
 * @param arguments the value to aggregate, or nothing for a count of rows
 */
public record Aggregate(Kind kind, List<Expr> arguments) implements Expr {
    /** What is computed. */
    public enum Kind {
        COUNT,
        SUM,
        AVG,
        MIN,
        MAX
    }

    public Aggregate {
        arguments = List.copyOf(arguments);
        if (arguments.size() > 1 || (arguments.isEmpty() && kind != Kind.COUNT)) {
            throw new IllegalArgumentException("Cannot compute " + kind + " of " + arguments.size() + " arguments");
        }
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
        return kind.name().toLowerCase(Locale.ROOT) + CallText.list(arguments);
    }
}
