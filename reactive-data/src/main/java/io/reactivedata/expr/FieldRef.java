package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** One field of a struct. */
public record FieldRef(Expr struct, String field) implements Expr {
    public FieldRef {
        requireNonNull(struct, "struct");
        requireNonNull(field, "field");
    }

    @Override
    public List<Expr> children() {
        return List.of(struct);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new FieldRef(children.get(0), field);
    }

    @Override
    public String toString() {
        return Alias.strip(struct) + "." + field;
    }
}
