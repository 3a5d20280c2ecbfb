package io.reactivedata.function;

import io.reactivedata.error.TransientException;
import io.reactivedata.error.internal.Plural;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How {@code mapAsync} paces and repeats its calls. Each method returns a copy. */
public final class AsyncOptions implements Serializable {
    private static final long serialVersionUID = 1;
    private static final AsyncOptions DEFAULTS = new AsyncOptions(Duration.ZERO, null, 0, Duration.ZERO, false);

    private final Duration spacing;
    private final @Nullable Duration timeout;
    private final int retries;
    private final Duration firstPause;
    private final boolean transientOnly;

    private AsyncOptions(
            Duration spacing, @Nullable Duration timeout, int retries, Duration firstPause, boolean transientOnly) {
        this.spacing = spacing;
        this.timeout = timeout;
        this.retries = retries;
        this.firstPause = firstPause;
        this.transientOnly = transientOnly;
    }

    /** Returns options without a rate limit, timeout or retries. */
    public static AsyncOptions defaults() {
        return DEFAULTS;
    }

    /** Starts at most this many calls of a run in each period, evenly spaced. Retries count as calls. */
    public AsyncOptions rateLimit(int calls, Duration period) {
        check(calls > 0 && isPositive(period), "a rate limit of " + Plural.of(calls, "call") + " in " + period);
        Duration roundedUp = period.plusNanos(calls - 1).dividedBy(calls);
        return new AsyncOptions(roundedUp, timeout, retries, firstPause, transientOnly);
    }

    /** Cancels and fails an attempt that takes longer. */
    public AsyncOptions timeout(Duration limit) {
        check(isPositive(limit), "a timeout of " + limit);
        return new AsyncOptions(spacing, limit, retries, firstPause, transientOnly);
    }

    /**
     * Repeats a failed call up to {@code count} times. The pause before each retry doubles, with some jitter, and is longer by
     * any {@link TransientException#retryAfter}.
     */
    public AsyncOptions retries(int count, Duration firstPause) {
        check(count >= 0 && !firstPause.isNegative(), count + " retries after " + firstPause);
        return new AsyncOptions(spacing, timeout, count, firstPause, transientOnly);
    }

    /**
     * Tells the service's failures from the row's. Only a {@link TransientException}, a socket's error, a timeout, or anything
     * caused by one is then retried, and once the retries are used up it fails the run, also under {@code onBadRows}. So an
     * outage sets no row aside. Any other failure makes a bad row at once.
     */
    public AsyncOptions retryOnlyTransient() {
        return new AsyncOptions(spacing, timeout, retries, firstPause, true);
    }

    /** Returns the least time between the starts of two calls. */
    public Duration spacing() {
        return spacing;
    }

    /** Returns how long an attempt may take, if there is a limit. */
    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }

    public int retries() {
        return retries;
    }

    public Duration firstPause() {
        return firstPause;
    }

    public boolean retriesOnlyTransient() {
        return transientOnly;
    }

    private static boolean isPositive(Duration duration) {
        return duration.compareTo(Duration.ZERO) > 0;
    }

    private static void check(boolean valid, String setting) {
        if (!valid) {
            throw new IllegalArgumentException("Cannot use " + setting);
        }
    }
}
