package io.reactivedata.internal.exec;

import io.reactivedata.internal.monitor.RunMeter;
import io.reactivedata.monitor.RunListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.util.context.ContextView;

/** The runs of an engine that can be looked at, under way and lately ended, and those who listen to them. */
public final class RunBoard {
    private static final long PROGRESS_MILLIS = 250;

    /** Bounds the history of very long plans. */
    private static final int KEPT_OPERATORS = 50_000;

    private final int keptRuns;
    private final Executor waiters;
    private final AtomicLong ids = new AtomicLong();
    private final List<ListenerChannel> listeners = new CopyOnWriteArrayList<>();
    private final Set<RunMeter> active = new HashSet<>();
    private final Map<RunMeter, List<ListenerChannel>> audiences = new HashMap<>();
    private final Deque<RunMeter> history = new ArrayDeque<>();
    private int historyOperators;
    private boolean ticking;
    private volatile boolean keepsLineage;

    RunBoard(int keptRuns, Executor waiters) {
        this.keptRuns = keptRuns;
        this.waiters = waiters;
    }

    /** Tells a listener of the runs that start before the result is disposed. */
    public Disposable listen(RunListener listener) {
        ListenerChannel channel = new ListenerChannel(listener);
        listeners.add(channel);
        return () -> listeners.remove(channel);
    }

    public void keepLineage() {
        keepsLineage = true;
    }

    /** Returns the runs, latest first. */
    public synchronized List<RunMeter> runs() {
        return Stream.concat(active.stream(), history.stream())
                .sorted(Comparator.comparingLong(RunMeter::id).reversed())
                .toList();
    }

    synchronized List<RunMeter> active() {
        return List.copyOf(active);
    }

    RunMeter newRun(String kind, ContextView context) {
        return new RunMeter(
                ids.incrementAndGet(),
                Objects.requireNonNullElse(RunOptions.in(context).name(), kind));
    }

    void start(RunMeter run, ContextView context) {
        if (!run.isListed()) {
            return;
        }
        List<ListenerChannel> audience = new ArrayList<>(listeners);
        audience.addAll(RunOptions.in(context).listeners());
        audience.removeIf(channel -> !channel.start(run, context, waiters));
        add(run, audience);
    }

    void end(RunMeter run, @Nullable Throwable error) {
        if (run.isListed()) {
            run.lineage().seal(keepsLineage);
            run.end(error);
            retire(run).forEach(channel -> channel.end(run, error));
        }
    }

    /** Lets the thread that reports progress end now, if there is nothing left to report on. */
    synchronized void wake() {
        notifyAll();
    }

    private synchronized void add(RunMeter run, List<ListenerChannel> audience) {
        active.add(run);
        if (!audience.isEmpty()) {
            audiences.put(run, audience);
            if (!ticking) {
                ticking = true;
                waiters.execute(this::reportProgress);
            }
        }
    }

    private synchronized List<ListenerChannel> retire(RunMeter run) {
        active.remove(run);
        history.add(run);
        historyOperators += run.operatorCount();
        while (history.size() > keptRuns || (historyOperators > KEPT_OPERATORS && history.size() > 1)) {
            historyOperators -= history.remove().operatorCount();
        }
        return Objects.requireNonNullElse(audiences.remove(run), List.of());
    }

    private synchronized void reportProgress() {
        while (!audiences.isEmpty()) {
            try {
                wait(PROGRESS_MILLIS);
            } catch (InterruptedException stray) {
                // The thread is ours, and the listeners still need it.
            }
            audiences.forEach((run, audience) -> audience.forEach(channel -> channel.progress(run)));
        }
        ticking = false;
    }
}
