package io.reactivedata.parquet.internal.write;

import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/** Watches a column chunk's dictionary grow, and says as early as it can when to give it up. */
final class DictionaryPolicy {
    /** The size of a dictionary page, which a reader holds for as long as it reads the chunk. */
    static final int MAX_BYTES = 1 << 20;

    /** How many values are added between looks at the dictionary. */
    static final int STEP = 4096;

    private static final int PROBES = 256;

    private final int count;
    private final int mostEntries;
    private final IntPredicate isKnown;
    private boolean probed;

    /** Takes the number of values, and a test of whether the value at some index is in the dictionary yet. */
    DictionaryPolicy(int count, int mostEntries, IntPredicate isKnown) {
        this.count = count;
        this.mostEntries = mostEntries;
        this.isKnown = isKnown;
    }

    /** Tells whether the entries found in the first {@code seen} values are too many to go on. */
    boolean givesUp(int entries, int seen) {
        if (entries > mostEntries) {
            return true;
        }
        boolean onCourse = (long) entries * count <= (long) mostEntries * seen;
        if (probed || onCourse || seen < 2 * STEP || seen == count) {
            return false;
        }
        // Every dictionary grows fast at first. The share of later values that it already has tells how far it will go.
        probed = true;
        long known = new SplittableRandom(count)
                .ints(PROBES, seen, count)
                .filter(isKnown)
                .count();
        return (long) entries * PROBES > 2 * known * mostEntries;
    }
}
