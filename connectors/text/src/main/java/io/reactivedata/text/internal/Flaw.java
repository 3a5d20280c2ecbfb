package io.reactivedata.text.internal;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a row of text.
 *
 * @param column the column that is to blame, if one is
 * @param remedy the options that would read the row, or nothing
 * @param missedBySample whether inference would have allowed for the row, had it seen it
 */
public record Flaw(@Nullable String column, String problem, String remedy, boolean missedBySample)
        implements Serializable {
    public Flaw(@Nullable String column, String problem, String remedy) {
        this(column, problem, remedy, false);
    }

    public static Flaw of(String problem) {
        return of(problem, "");
    }

    public static Flaw of(String problem, String remedy) {
        return new Flaw(null, problem, remedy);
    }

    /** Spells it out. A stream can be read only once, so inference cannot see all of it. */
    String describe(boolean inStream) {
        return this + (missedBySample && !inStream ? ", or inferFromAllRows()" : "");
    }

    @Override
    public String toString() {
        return remedy.isEmpty() ? problem : problem + ". " + remedy;
    }
}
