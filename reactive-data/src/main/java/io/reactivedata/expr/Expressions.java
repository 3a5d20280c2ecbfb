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

    public static Expr stddev(String column) {
        return stddev(col(column));
    }

    /** Returns the standard deviation of a sample, as a double. Of fewer than two values, it is null. */
    public static Expr stddev(Expr value) {
        return new Aggregate(Aggregate.Kind.STDDEV, List.of(value));
    }

    public static Expr first(String column) {
        return first(col(column));
    }

    /** Returns the first value that is not null, in the order of the rows. */
    public static Expr first(Expr value) {
        return new Aggregate(Aggregate.Kind.FIRST, List.of(value));
    }

    public static Expr last(String column) {
        return last(col(column));
    }

    /** Returns the last value that is not null, in the order of the rows. */
    public static Expr last(Expr value) {
        return new Aggregate(Aggregate.Kind.LAST, List.of(value));
    }

    public static Expr collect(String column) {
        return collect(col(column));
    }

    /**
     * Lists the values that are not null, in the order of the rows. Of none, the list is empty. Lists that take more than
     * half the engine's memory budget in one row fail the run.
     */
    public static Expr collect(Expr value) {
        return new Aggregate(Aggregate.Kind.COLLECT, List.of(value));
    }

    public static Expr countDistinct(String column) {
        return countDistinct(col(column));
    }

    /** Counts the different values that are not null, exactly. */
    public static Expr countDistinct(Expr value) {
        return new Aggregate(Aggregate.Kind.COUNT_DISTINCT, List.of(value));
    }

    public static Expr quantile(String column, double fraction) {
        return quantile(col(column), fraction);
    }

    /**
     * Returns the value that a fraction of the values lie below, as a double that is interpolated between its neighbours:
     * 0.5 gives the median. It is exact.
     */
    public static Expr quantile(Expr value, double fraction) {
        return new Aggregate(Aggregate.Kind.QUANTILE, List.of(value, lit(fraction)));
    }
}
