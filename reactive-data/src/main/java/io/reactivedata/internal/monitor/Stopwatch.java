package io.reactivedata.internal.monitor;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Charges each moment of a thread to one operator, so that operators that call each other are timed apart. */
public final class Stopwatch {
    private static final ThreadLocal<Stopwatch> OF_THREAD = ThreadLocal.withInitial(Stopwatch::new);

    private @Nullable OperatorMeter charged;
    private long since;

    private Stopwatch() {}

    /** Charges this thread to an operator from now on, or to none. Returns the one to switch back to. */
    public static @Nullable OperatorMeter switchTo(@Nullable OperatorMeter next) {
        Stopwatch watch = OF_THREAD.get();
        OperatorMeter previous = watch.charged;
        if (previous != next) {
            long now = System.nanoTime();
            if (previous != null) {
                previous.worked(now - watch.since);
            }
            watch.charged = next;
            watch.since = now;
        }
        return previous;
    }

    public static void charge(@Nullable OperatorMeter operator, Runnable work) {
        OperatorMeter outer = switchTo(operator);
        try {
            work.run();
        } finally {
            switchTo(outer);
        }
    }

    public static <T> T charge(OperatorMeter operator, Supplier<T> work) {
        OperatorMeter outer = switchTo(operator);
        try {
            return work.get();
        } finally {
            switchTo(outer);
        }
    }
}
