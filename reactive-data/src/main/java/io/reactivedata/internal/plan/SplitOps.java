package io.reactivedata.internal.plan;

import java.io.Serializable;
import java.util.List;

/** The operations that keep one part of the rows. Each has counterparts that keep exactly the others. */
public final class SplitOps {
    private SplitOps() {}

    /** Keeps every {@code of}-th row, from position {@code index} on. */
    public record Share(int index, int of) implements PositionalOp {
        @Override
        public boolean needsStableOrder() {
            return true;
        }

        @Override
        public String toString() {
            return "split(share " + index + " of " + of + ")";
        }
    }

    public record Sample(double fraction, long seed) implements PositionalOp {
        public Sample {
            checkFraction(fraction);
        }

        @Override
        public String toString() {
            return "sample(" + fraction + ", seed " + seed + ")";
        }
    }

    /** One side of a train/test split: the fraction that is held out for the test, or else the rest. */
    public record Side(double fraction, long seed, boolean isTest) implements Serializable {
        public Side {
            checkFraction(fraction);
        }

        public Side other() {
            return new Side(fraction, seed, !isTest);
        }

        private String describe(String how) {
            return "trainTestSplit(" + fraction + ", seed " + seed + how + ")." + (isTest ? "test" : "train");
        }
    }

    /** Holds out an exact share of each stratum. Without keys, all rows are one stratum. */
    public record ByCount(Side side, List<String> keys) implements PositionalOp, Exchanging {
        @Override
        public boolean needsStableOrder() {
            return true;
        }

        @Override
        public String exchange() {
            return "gather(counts)";
        }

        @Override
        public String toString() {
            return side.describe(keys.isEmpty() ? "" : ", " + ColumnOps.call("stratifiedBy", keys));
        }
    }

    /** Holds out each row by a draw of its own. */
    public record ByPosition(Side side) implements PositionalOp {
        @Override
        public boolean needsStableOrder() {
            return true;
        }

        @Override
        public String toString() {
            return side.describe(", streaming");
        }
    }

    /** Holds out each key by a draw of its own. */
    public record ByKey(Side side, List<String> keys) implements PositionalOp {
        @Override
        public boolean isNarrow() {
            return true;
        }

        @Override
        public String toString() {
            return side.describe(", " + ColumnOps.call("byKey", keys));
        }
    }

    private static void checkFraction(double value) {
        if (!(value >= 0 && value <= 1)) {
            throw new IllegalArgumentException("Cannot take a fraction of " + value + ": it must be from 0 to 1");
        }
    }
}
