package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The value of a column. */
public record ColumnRef(String name) implements Expr {
    public ColumnRef {
        requireNonNull(name, "name");
    }

    @Override
    public List<Expr> children() {
        return List.of();
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return this;
    }

    @Override
    public Set<String> columns() {
        return Set.of(name);
    }

    @Override
    public Expr substitute(Function<String, Expr> replacement) {
        return replacement.apply(name);
    }

    @Override
    public String toString() {
        return name;
    }
}
