package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** An expression with a name for the column that it makes. */
public record Alias(Expr value, String name) implements Expr {
    public Alias {
        requireNonNull(value, "value");
        requireNonNull(name, "name");
    }

    static Expr strip(Expr expr) {
        return expr instanceof Alias alias ? strip(alias.value) : expr;
    }

    @Override
    public List<Expr> children() {
        return List.of(value);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return children.get(0).as(name);
    }

    @Override
    public String toString() {
        return value + " as " + name;
    }
}
