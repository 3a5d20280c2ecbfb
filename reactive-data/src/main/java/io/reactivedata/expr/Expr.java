package io.reactivedata.expr;

import io.reactivedata.block.DataType;
import io.reactivedata.block.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An expression over the columns of a row. Start one with {@link Expressions}.
 *
 * <p>An expression is an immutable value that knows no schema until it is {@link #bind bound}. Wherever a method takes
 * an {@code Object}, pass an expression or a plain Java value, never null. Nulls follow SQL: unless a method says
 * otherwise, its result is null where an operand is.
 */
public sealed interface Expr extends Serializable, TextFunctions, DateFunctions, MathFunctions
        permits ColumnRef, Literal, Alias, Cast, FieldRef, Call, When, Aggregate, UserAggregate {

    default Expr eq(Object other) {
        return Call.of("eq", this, other);
    }

    default Expr ne(Object other) {
        return Call.of("ne", this, other);
    }

    default Expr lt(Object other) {
        return Call.of("lt", this, other);
    }

    default Expr le(Object other) {
        return Call.of("le", this, other);
    }

    default Expr gt(Object other) {
        return Call.of("gt", this, other);
    }

    default Expr ge(Object other) {
        return Call.of("ge", this, other);
    }

    /** Tests whether the value lies between two others, both included. */
    default Expr between(Object low, Object high) {
        return ge(low).and(le(high));
    }

    /** Tests whether the value equals one of those given. */
    default Expr in(Object first, Object... more) {
        return in(Stream.concat(Stream.of(first), Arrays.stream(more)).toList());
    }

    /** Tests whether the value equals one of those given. With none given, it is false. */
    default Expr in(Collection<?> values) {
        return Call.of("in", Stream.concat(Stream.of(this), values.stream()).toArray());
    }

    default Expr plus(Object other) {
        return Call.of("plus", this, other);
    }

    default Expr minus(Object other) {
        return Call.of("minus", this, other);
    }

    default Expr times(Object other) {
        return Call.of("times", this, other);
    }

    /** Divides, giving a double. Dividing an integer or decimal by an integer or decimal zero is an error. */
    default Expr div(Object other) {
        return Call.of("div", this, other);
    }

    /** Returns the remainder of a division, which has the sign of this value. */
    default Expr mod(Object other) {
        return Call.of("mod", this, other);
    }

    default Expr negate() {
        return Call.of("negate", this);
    }

    /** Requires both conditions. The other one is not evaluated on rows where this one is false. */
    default Expr and(Expr other) {
        return Call.chain("and", List.of(this, other));
    }

    /** Requires either condition. The other one is not evaluated on rows where this one is true. */
    default Expr or(Expr other) {
        return Call.chain("or", List.of(this, other));
    }

    default Expr not() {
        return Call.of("not", this);
    }

    default Expr isNull() {
        return Call.of("isNull", this);
    }

    default Expr isNotNull() {
        return Call.of("isNotNull", this);
    }

    /** Returns this value, or the fallback where it is null. The fallback is evaluated only there. */
    default Expr coalesce(Object fallback) {
        return Call.chain("coalesce", List.of(this, Literal.orExpr(fallback)));
    }

    /** Converts the value as {@link Conversions} does: exactly, or with an error. */
    default Expr cast(DataType type) {
        return new Cast(this, type);
    }

    /** Returns a field of a struct. */
    default Expr field(String name) {
        return new FieldRef(this, name);
    }

    /** Names the column that this expression makes. */
    default Expr as(String name) {
        return new Alias(Alias.strip(this), name);
    }

    /** Returns the name of the column that this expression makes: its alias, its column's name, or else its text. */
    default String name() {
        return toString();
    }

    /** Returns the expressions that this one is made of. */
    List<Expr> children();

    /** Returns the same operation on other {@link #children}. */
    Expr withChildren(List<Expr> children);

    /** Returns the names of the columns that are read, in order of first use. */
    default Set<String> columns() {
        Set<String> names = new LinkedHashSet<>();
        children().forEach(child -> names.addAll(child.columns()));
        return Collections.unmodifiableSet(names);
    }

    /** Splits a condition into those that are joined by {@link #and}. Each guards the ones after it. */
    default List<Expr> conjuncts() {
        Expr condition = Alias.strip(this);
        if (condition instanceof Call call && call.function().equals("and")) {
            return call.arguments().stream()
                    .flatMap(argument -> argument.conjuncts().stream())
                    .toList();
        }
        return List.of(condition);
    }

    /** Replaces every reference to a column with the expression given for its name. */
    default Expr substitute(Function<String, Expr> replacement) {
        // Loops here, since a stream would spend many stack frames on each level of the tree.
        List<Expr> changed = new ArrayList<>();
        for (Expr child : children()) {
            changed.add(child.substitute(replacement));
        }
        return withChildren(changed);
    }

    default boolean hasAggregate() {
        for (Expr child : children()) {
            if (child.hasAggregate()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Resolves the columns and checks the types.
     *
     * @throws io.reactivedata.error.SchemaException if a column is missing or of the wrong type, or there is an aggregate
     */
    default BoundExpr bind(Schema schema) {
        return new Binder(schema).bind(this);
    }

    /** Does what {@link #bind} does, and also requires that the result is boolean. Its name is {@code condition}. */
    default BoundExpr bindCondition(Schema schema) {
        return new Binder(schema).bindCondition(this);
    }
}
