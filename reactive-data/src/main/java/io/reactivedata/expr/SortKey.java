package io.reactivedata.expr;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/**
 * A column to sort by, with its direction and the place of its nulls. Values order as they compare: text by code point,
 * and NaN above all other numbers. Lists and structs order element by element.
 */
public record SortKey(String column, boolean descending, boolean nullsLead) implements Serializable {
    public SortKey {
        requireNonNull(column, "column");
    }

    /** Orders from the least value up, with nulls last. */
    public static SortKey asc(String column) {
        return new SortKey(column, false, false);
    }

    /** Orders from the greatest value down, with nulls last. */
    public static SortKey desc(String column) {
        return new SortKey(column, true, false);
    }

    public SortKey nullsFirst() {
        return new SortKey(column, descending, true);
    }

    public SortKey nullsLast() {
        return new SortKey(column, descending, false);
    }

    @Override
    public String toString() {
        return column + (descending ? " desc" : "") + (nullsLead ? " nulls first" : "");
    }
}
