package io.reactivedata.internal.plan;

import io.reactivedata.error.internal.Plural;

/** The operations that put rows in a random order, once or in epoch after epoch. */
public final class ShuffleOps {
    private ShuffleOps() {}

    /** A shuffle, which has another order in each epoch. */
    public sealed interface Shuffling extends PositionalOp {
        long seed();

        /** Returns the epoch that it starts at. */
        int epoch();

        Shuffling inEpoch(int number);
    }

    /**
     * Shuffles all rows.
     *
     * @param limit how many of the first rows are wanted; more may be emitted
     */
    public record Shuffle(long seed, int epoch, long limit) implements Shuffling, Exchanging {
        public Shuffle(long seed, int epoch) {
            this(seed, epoch, Long.MAX_VALUE);
        }

        @Override
        public Shuffle inEpoch(int number) {
            return new Shuffle(seed, number, limit);
        }

        Shuffle limitedTo(long rows) {
            return new Shuffle(seed, epoch, Math.min(limit, rows));
        }

        @Override
        public String exchange() {
            return "range(random)";
        }

        @Override
        public String toString() {
            return "shuffle(" + seedOf(this) + ")" + (limit == Long.MAX_VALUE ? "" : ", top " + limit);
        }
    }

    public record ShuffleWithin(int rows, long seed, int epoch) implements Shuffling {
        @Override
        public ShuffleWithin inEpoch(int number) {
            return new ShuffleWithin(rows, seed, number);
        }

        @Override
        public String toString() {
            return "shuffleWithin(" + Plural.of(rows, "row") + ", " + seedOf(this) + ")";
        }
    }

    /** Starts the steps that the next {@link Repeat} runs again. Only {@link EpochPlans} pairs the two. */
    public record KeepForEpochs() implements PositionalOp {
        @Override
        public String toString() {
            return "keep for epochs";
        }
    }

    public record Repeat(int epochs) implements PositionalOp {
        @Override
        public String toString() {
            return "repeat(" + epochs + ")";
        }
    }

    private static String seedOf(Shuffling op) {
        return "seed " + op.seed() + (op.epoch() == 0 ? "" : ", epoch " + op.epoch());
    }
}
