package io.reactivedata.benchmarks.jobs;

/**
 * What a job found, or a digest of what it wrote.
 *
 * @param checksum a sum of whole numbers, on which engines must agree exactly
 * @param total a sum of doubles, whose last digits depend on the order of adding
 */
public record Answer(long rows, long checksum, double total) {
    /** The answer of a job that only writes: the runner digests its files. */
    public static final Answer WRITTEN = new Answer(0, 0, 0);

    private static final double TOLERANCE = 1e-10;

    public boolean agreesWith(Answer other) {
        return rows == other.rows
                && checksum == other.checksum
                && Math.abs(total - other.total) <= TOLERANCE * Math.abs(total);
    }
}
