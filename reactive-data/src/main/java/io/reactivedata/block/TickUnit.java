package io.reactivedata.block;

/** The resolution of a time or timestamp, from coarse to fine. */
public enum TickUnit {
    MILLIS(1_000),
    MICROS(1_000_000),
    NANOS(1_000_000_000);

    private final long perSecond;

    TickUnit(long perSecond) {
        this.perSecond = perSecond;
    }

    public long perSecond() {
        return perSecond;
    }

    /**
     * Counts the ticks in a number of seconds and a non-negative number of nanoseconds.
     *
     * @throws ArithmeticException if the count is not whole, or does not fit 64 bits
     */
    public long ticks(long seconds, int nanos) {
        long nanosPerTick = NANOS.perSecond / perSecond;
        if (nanos % nanosPerTick != 0) {
            throw new ArithmeticException("it is finer than " + this);
        }
        // Borrowing a second keeps the earliest representable moments from overflowing on the way.
        long borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, perSecond), nanos / nanosPerTick - borrowed * perSecond);
    }

    /** Returns the whole seconds in a count of ticks, rounded down. */
    public long seconds(long ticks) {
        return Math.floorDiv(ticks, perSecond);
    }

    /** Returns the nanoseconds that {@link #seconds} leaves over. */
    public int nanos(long ticks) {
        return (int) (Math.floorMod(ticks, perSecond) * (NANOS.perSecond / perSecond));
    }
}
