package io.reactivedata.internal.monitor;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The lineage of a run as text, which is written only when it is asked for or has to outlive the plan. */
public final class RunLineage {
    private @Nullable Supplier<String> writer;
    private @Nullable String json;
    private boolean offered;

    /** Takes what writes the lineage, or throws if there is none. Only the first call counts. */
    public synchronized void offer(Supplier<String> write) {
        if (!offered) {
            offered = true;
            writer = write;
        }
    }

    public Optional<String> json() {
        Supplier<String> write = writer();
        // Outside the lock, which the run's end needs.
        return write == null ? written() : keep(attempt(write));
    }

    /** Lets go of the plan. */
    public void seal(boolean keepsText) {
        keep(keepsText ? json().orElse(null) : null);
    }

    private static @Nullable String attempt(Supplier<String> write) {
        try {
            return write.get();
        } catch (RuntimeException | StackOverflowError refused) {
            return null;
        }
    }

    private synchronized @Nullable Supplier<String> writer() {
        return writer;
    }

    private synchronized Optional<String> written() {
        return Optional.ofNullable(json);
    }

    private synchronized Optional<String> keep(@Nullable String text) {
        offered = true;
        writer = null;
        json = text;
        return written();
    }
}
