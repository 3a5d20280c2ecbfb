package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** One value that an {@link Aggregator} computes from many rows. */
public record UserAggregate(Aggregator<?, ?, ?> aggregator, List<Expr> arguments) implements Expr {
    public UserAggregate {
        requireNonNull(aggregator, "aggregator");
        arguments = List.copyOf(arguments);
        if (arguments.isEmpty()) {
            throw new IllegalArgumentException("Cannot compute " + aggregator.name() + " of no arguments");
        }
    }

    @Override
    public List<Expr> children() {
        return arguments;
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new UserAggregate(aggregator, children);
    }

    @Override
    public boolean hasAggregate() {
        return true;
    }

    @Override
    public String toString() {
        return aggregator.name() + CallText.list(arguments);
    }
}
