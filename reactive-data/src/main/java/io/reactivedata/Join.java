package io.reactivedata;

import static java.util.Objects.requireNonNull;

import io.reactivedata.internal.plan.JoinKind;
import io.reactivedata.internal.plan.JoinSpec;
import java.util.List;

/**
 * How {@link Dataset#join(Dataset, Join) a join} matches rows, and which it keeps. It is an inner join unless told
 * otherwise: {@code Join.on("customer").equalTo("id").left()}.
 */
public final class Join {
    private final JoinSpec spec;

    private Join(JoinSpec spec) {
        this.spec = spec;
    }

    /** Matches the rows that are equal in some columns, which have the same names on both sides. */
    public static Join on(String first, String... more) {
        return on(Arguments.listOf(first, more));
    }

    public static Join on(List<String> columns) {
        List<String> keys = Arguments.atLeastOne(columns, "column");
        return new Join(new JoinSpec(JoinKind.INNER, keys, keys, JoinSpec.DEFAULT_SUFFIX));
    }

    /** Names the right side's columns, one for each of the left's. */
    public Join equalTo(String first, String... more) {
        return equalTo(Arguments.listOf(first, more));
    }

    public Join equalTo(List<String> columns) {
        if (columns.size() != spec.leftKeys().size()) {
            throw new IllegalArgumentException(
                    "Cannot match " + spec.leftKeys() + " with " + columns + ": both sides need as many columns");
        }
        return new Join(new JoinSpec(spec.kind(), spec.leftKeys(), List.copyOf(columns), spec.suffix()));
    }

    /** Also keeps each left row without a match, with nulls for the right side. */
    public Join left() {
        return of(JoinKind.LEFT);
    }

    /** Also keeps each right row without a match, with nulls for the left side. */
    public Join right() {
        return of(JoinKind.RIGHT);
    }

    /** Also keeps the rows of both sides that have no match. */
    public Join full() {
        return of(JoinKind.FULL);
    }

    /** Keeps only the left rows that have a match, each once, and only their columns. */
    public Join semi() {
        return of(JoinKind.SEMI);
    }

    /** Keeps only the left rows that have no match, and only their columns. */
    public Join anti() {
        return of(JoinKind.ANTI);
    }

    /** Sets what is added to the name of a right column that the left side has too. The default is {@code _right}. */
    public Join suffix(String suffix) {
        return new Join(new JoinSpec(spec.kind(), spec.leftKeys(), spec.rightKeys(), requireNonNull(suffix, "suffix")));
    }

    private Join of(JoinKind kind) {
        return new Join(new JoinSpec(kind, spec.leftKeys(), spec.rightKeys(), spec.suffix()));
    }

    JoinSpec spec() {
        return spec;
    }

    @Override
    public String toString() {
        return spec.toString();
    }
}
