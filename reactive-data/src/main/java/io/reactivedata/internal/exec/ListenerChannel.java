package io.reactivedata.internal.exec;

import io.reactivedata.internal.flow.Strand;
import io.reactivedata.internal.monitor.RunMeter;
import io.reactivedata.monitor.RunListener;
import io.reactivedata.monitor.RunStats;
import io.reactivedata.monitor.RunStatus;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.util.Logger;
import reactor.util.Loggers;
import reactor.util.context.ContextView;

/** Calls one listener on a strand of its own, so that no run and no other listener waits for it. */
public final class ListenerChannel {
    private static final Logger LOG = Loggers.getLogger(ListenerChannel.class);

    /** A listener that hangs must not fill the heap. */
    private static final int MAX_BACKLOG = 10_000;

    private final RunListener listener;
    private final Strand strand;
    private final Set<RunMeter> dueProgress = ConcurrentHashMap.newKeySet();
    private final AtomicInteger backlog = new AtomicInteger();
    private final AtomicBoolean warned = new AtomicBoolean();

    /** Those of the engine of the latest run, since a subscriber's listener is made before the engine is chosen. */
    private volatile Executor threads = Runnable::run;

    public ListenerChannel(RunListener listener) {
        this.listener = listener;
        this.strand = new Strand(job -> threads.execute(job), error -> LOG.warn("A listener of runs failed", error));
    }

    /** Completes when the listener has heard all that has happened so far. */
    public Mono<Void> caughtUp() {
        return Mono.create(heard -> strand.execute(heard::success));
    }

    /** Returns false if the listener is too far behind, in which case it is to hear nothing of this run. */
    boolean start(RunMeter run, ContextView context, Executor waiters) {
        threads = waiters;
        if (backlog.get() >= MAX_BACKLOG) {
            if (!warned.getAndSet(true)) {
                LOG.warn("A listener is {} calls behind, and misses runs until it catches up", MAX_BACKLOG);
            }
            return false;
        }
        RunStats stats = run.stats();
        call(() -> listener.onStart(stats, context));
        return true;
    }

    void progress(RunMeter run) {
        if (dueProgress.add(run)) {
            strand.execute(() -> {
                dueProgress.remove(run);
                RunStats stats = run.stats();
                if (!stats.status().hasEnded()) {
                    listener.onProgress(stats);
                }
            });
        }
    }

    void end(RunMeter run, @Nullable Throwable error) {
        call(() -> listener.onEnd(run.stats(), run.status() == RunStatus.FAILED ? error : null));
    }

    private void call(Runnable call) {
        backlog.incrementAndGet();
        strand.execute(() -> {
            backlog.decrementAndGet();
            call.run();
        });
    }
}
