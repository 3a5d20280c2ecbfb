package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.DataType;
import java.util.List;

/** A value converted to another type. */
public record Cast(Expr value, DataType type) implements Expr {
    public Cast {
        requireNonNull(value, "value");
        requireNonNull(type, "type");
    }

    @Override
    public List<Expr> children() {
        return List.of(value);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Cast(children.get(0), type);
    }

    @Override
    public String toString() {
        return "cast(" + Alias.strip(value) + " as " + type + ")";
    }
}
