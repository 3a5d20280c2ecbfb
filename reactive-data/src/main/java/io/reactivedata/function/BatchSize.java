package io.reactivedata.function;

import io.reactivedata.error.internal.Plural;
import java.io.Serializable;

/**
 * The exact number of rows in a batch.
 *
 * @param dropsLast whether the rows at the end that do not fill a batch are left out, or else make a short one
 */
public record BatchSize(int rows, boolean dropsLast) implements Serializable {
    public BatchSize {
        if (rows < 1) {
            throw new IllegalArgumentException("Cannot have " + rows + " rows in a batch: at least 1 is needed");
        }
    }

    /** Returns a size whose last batch may be short. */
    public static BatchSize of(int rows) {
        return new BatchSize(rows, false);
    }

    /** Leaves out the last batch if it is short. */
    public BatchSize dropLast() {
        return new BatchSize(rows, true);
    }

    @Override
    public String toString() {
        return Plural.of(rows, "row") + (dropsLast ? ", drop last" : "");
    }
}
