package io.reactivedata.text.internal;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a row of text.
 *
 * @param column the column that is to blame, if one is
 * @param remedy the options that would read the row, or nothing
 */
public record Flaw(@Nullable String column, String problem, String remedy) implements Serializable {
    public static Flaw of(String problem) {
        return of(problem, "");
    }

    public static Flaw of(String problem, String remedy) {
        return new Flaw(null, problem, remedy);
    }

    @Override
    public String toString() {
        return remedy.isEmpty() ? problem : problem + ". " + remedy;
    }
}
