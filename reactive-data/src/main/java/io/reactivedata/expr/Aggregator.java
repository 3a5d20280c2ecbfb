package io.reactivedata.expr;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate of your own. Tasks fold parts of each group into states, on many threads at once, and the states are merged
 * in the order of their rows but in any bracketing. If a method throws, the run fails. To appear in lineage, also implement
 * {@code Named}.
 *
 * <p>Each type is a record or a single value, such as a {@code Double} or a {@code long[]}, as for {@code Dataset.as}.
 * Between calls a state may be stored as columns and spilled, and its collections then come back unmodifiable. A method may
 * change a state that it is given, and return it.
 *
 * @param <V> a value. A record takes several arguments, which are matched to its components by name.
 * @param <S> the state
 * @param <R> the result. A record becomes a struct.
 */
public interface Aggregator<V, S, R> extends Serializable {
    Class<V> valueType();

    Class<S> stateType();

    Class<R> resultType();

    /** Returns a new state of no values, which changes no other in a merge. */
    S start() throws Exception;

    S add(S state, V value) throws Exception;

    S merge(S earlier, S later) throws Exception;

    @Nullable
    R finish(S state) throws Exception;

    /** Returns what plans, errors and the default name of the result's column call it. */
    default String name() {
        String type = getClass().getSimpleName();
        return type.isEmpty() ? "aggregator" : type.substring(0, 1).toLowerCase(Locale.ROOT) + type.substring(1);
    }

    /** Aggregates columns. A row is skipped if any of them is null. */
    default Expr of(String column, String... more) {
        return of(
                Expressions.col(column),
                Arrays.stream(more).map(Expressions::col).toArray(Expr[]::new));
    }

    /** Aggregates expressions. A row is skipped if any of them is null. */
    default Expr of(Expr argument, Expr... more) {
        List<Expr> arguments = new ArrayList<>(List.of(argument));
        arguments.addAll(List.of(more));
        return of(arguments);
    }

    default Expr of(List<Expr> arguments) {
        return new UserAggregate(this, arguments);
    }
}
