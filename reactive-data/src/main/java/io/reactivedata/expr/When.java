package io.reactivedata.expr;

import java.util.List;
import java.util.stream.Stream;

/**
 * The value that belongs to the first true condition, or null. Neither a condition nor a value is evaluated on rows that
 * do not reach it.
 */
public record When(List<Expr> conditions, List<Expr> values) implements Expr {
    private static final Expr ALWAYS = Literal.of(true);

    public When {
        conditions = List.copyOf(conditions);
        values = List.copyOf(values);
        if (conditions.isEmpty() || conditions.size() != values.size()) {
            throw new IllegalArgumentException("Cannot choose without one value for each of one or more conditions");
        }
    }

    /** Adds a branch for the rows that no earlier one took. */
    public When when(Expr condition, Object value) {
        return new When(joined(conditions, List.of(condition)), joined(values, List.of(Literal.orExpr(value))));
    }

    /** Gives the value of the rows that no branch took. */
    public Expr otherwise(Object value) {
        return when(ALWAYS, value);
    }

    private static List<Expr> joined(List<Expr> first, List<Expr> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    @Override
    public List<Expr> children() {
        return joined(conditions, values);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new When(children.subList(0, values.size()), children.subList(values.size(), children.size()));
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("case");
        for (int i = 0; i < values.size(); i++) {
            Expr condition = Alias.strip(conditions.get(i));
            boolean isElse = i > 0 && i == values.size() - 1 && condition.equals(ALWAYS);
            text.append(isElse ? " else " : " when " + condition + " then ").append(Alias.strip(values.get(i)));
        }
        return text.append(" end").toString();
    }
}
