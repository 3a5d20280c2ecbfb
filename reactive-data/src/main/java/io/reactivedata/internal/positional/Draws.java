package io.reactivedata.internal.positional;

/**
 * Random numbers that can be drawn in any order: the outputs of SplitMix64 from a seed. Users' saved splits and shuffles
 * depend on every bit of this, on any engine and in any later version.
 */
record Draws(long seed) {
    private static final long GAMMA = 0x9E37_79B9_7F4A_7C15L;
    private static final int FEISTEL_ROUNDS = 6;

    /** A Feistel network of fewer bits makes some permutations far likelier than others. */
    private static final int LEAST_HALF_BITS = 3;

    /** Each use has draws of its own, so that steps which are given the same seed do not pick the same rows. */
    static Draws forShuffle(long seed, long epoch) {
        return new Draws(seed).fork(0).fork(epoch);
    }

    static Draws forSample(long seed) {
        return new Draws(seed).fork(1);
    }

    static Draws forSplit(long seed) {
        return new Draws(seed).fork(2);
    }

    long at(long index) {
        long bits = seed + GAMMA * (index + 1);
        bits = (bits ^ (bits >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return bits ^ (bits >>> 31);
    }

    /** Returns unrelated draws, seeded by one of these. */
    Draws fork(long index) {
        return new Draws(at(index));
    }

    /** Tells whether a draw, as a number from 0 up to 1, is below a fraction. */
    boolean picks(long index, double fraction) {
        return (at(index) >>> 11) * 0x1p-53 < fraction;
    }

    /** Returns so many consecutive draws, without their lowest bit, so that none is negative. */
    long[] ranks(long first, int count) {
        long[] ranks = new long[count];
        for (int i = 0; i < count; i++) {
            ranks[i] = at(first + i) >>> 1;
        }
        return ranks;
    }

    /** Returns where one of {@code size} items lands in a random permutation, without making that. */
    long place(long item, long size) {
        int half = Math.max(LEAST_HALF_BITS, (Long.SIZE + 1 - Long.numberOfLeadingZeros(size - 1)) / 2);
        long place = item;
        do {
            place = scramble(place, half);
        } while (place >= size);
        return place;
    }

    /** Permutes the numbers of twice {@code half} bits. */
    private long scramble(long value, int half) {
        long mask = (1L << half) - 1;
        long left = value >>> half;
        long right = value & mask;
        for (int round = 0; round < FEISTEL_ROUNDS; round++) {
            long mixed = left ^ (at(FEISTEL_ROUNDS * right + round) & mask);
            left = right;
            right = mixed;
        }
        return (left << half) | right;
    }
}
