package io.reactivedata.expr;

import io.reactivedata.block.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The starting points of expressions, meant for static import. */
public final class Expressions {
    private Expressions() {}

    /** Refers to a column by its exact name. A dot is part of the name; for a struct see {@link Expr#field}. */
    public static Expr col(String name) {
        return new ColumnRef(name);
    }

    /** Returns a constant: a boolean, number, string, enum, {@code byte[]}, UUID or {@code java.time} value, or null. */
    public static Expr lit(@Nullable Object value) {
        return Literal.of(value);
    }

    /** Returns a null of the given type. */
    public static Expr nullOf(DataType type) {
        return new Literal(type, null);
    }

    /** Starts a choice: the value of the first branch whose condition is true, else null or {@link When#otherwise}. */
    public static When when(Expr condition, Object value) {
        return new When(List.of(condition), List.of(Literal.orExpr(value)));
    }

    public static Expr not(Expr condition) {
        return condition.not();
    }

    /** Joins conditions with {@link Expr#and}. Of none, it is true. */
    public static Expr allOf(List<Expr> conditions) {
        return conditions.isEmpty() ? lit(true) : Call.chain("and", conditions);
    }

    /** Joins conditions with {@link Expr#or}. Of none, it is false. */
    public static Expr anyOf(List<Expr> conditions) {
        return conditions.isEmpty() ? lit(false) : Call.chain("or", conditions);
    }

    /** Counts rows. */
    public static Expr count() {
        return new Aggregate(Aggregate.Kind.COUNT, List.of());
    }

    /** Counts the values that are not null. */
    public static Expr count(String column) {
        return count(col(column));
    }

    /** Counts the values that are not null. */
    public static Expr count(Expr value) {
        return new Aggregate(Aggregate.Kind.COUNT, List.of(value));
    }

    public static Expr sum(String column) {
        return sum(col(column));
    }

    /** Adds up the values: integers as a long, decimals as a wide decimal, others as a double. Of none, it is null. */
    public static Expr sum(Expr value) {
        return new Aggregate(Aggregate.Kind.SUM, List.of(value));
    }

    public static Expr avg(String column) {
        return avg(col(column));
    }

    /** Returns the mean of the values, as a double. Of none, it is null. */
    public static Expr avg(Expr value) {
        return new Aggregate(Aggregate.Kind.AVG, List.of(value));
    }

    public static Expr min(String column) {
        return min(col(column));
    }

    public static Expr min(Expr value) {
        return new Aggregate(Aggregate.Kind.MIN, List.of(value));
    }

    public static Expr max(String column) {
        return max(col(column));
    }

    public static Expr max(Expr value) {
        return new Aggregate(Aggregate.Kind.MAX, List.of(value));
    }
}
