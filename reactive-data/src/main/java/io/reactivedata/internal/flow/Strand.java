package io.reactivedata.internal.flow;

import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.Stopwatch;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs actions one at a time, in order, on borrowed threads. State that only one strand touches needs no lock, and a
 * strand with nothing to do holds no thread. Whatever an action throws, errors too, goes to a handler.
 */
public final class Strand implements Executor {
    private static final long TURN_NANOS = 2_000_000;

    private final Executor threads;
    private final Consumer<Throwable> onFailure;
    private final @Nullable OperatorMeter meter;
    private final Queue<Runnable> actions = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile @Nullable Thread runner;

    public Strand(Executor threads, Consumer<Throwable> onFailure) {
        this(threads, onFailure, null);
    }

    /** Makes a strand whose time is charged to an operator. */
    Strand(Executor threads, Consumer<Throwable> onFailure, @Nullable OperatorMeter meter) {
        this.meter = meter;
        this.threads = threads;
        this.onFailure = onFailure;
    }

    /** Returns a strand that runs on whichever thread finds it idle. Its actions must be quick and never block. */
    public static Strand inline(Consumer<Throwable> onFailure) {
        return new Strand(Runnable::run, onFailure);
    }

    @Override
    public void execute(Runnable action) {
        actions.add(action);
        if (unfinished.getAndIncrement() == 0) {
            threads.execute(this::takeTurn);
        }
    }

    boolean isCurrent() {
        return runner == Thread.currentThread();
    }

    private void takeTurn() {
        if (meter == null) {
            runActions();
        } else {
            Stopwatch.charge(meter, this::runActions);
        }
    }

    private void runActions() {
        long start = System.nanoTime();
        do {
            runNextAction();
            if (unfinished.decrementAndGet() == 0) {
                return;
            }
        } while (!shouldGiveWay(start));
        threads.execute(this::takeTurn);
    }

    private void runNextAction() {
        runner = Thread.currentThread();
        try {
            actions.remove().run();
        } catch (Throwable failure) {
            onFailure.accept(failure);
        } finally {
            runner = null;
        }
    }

    private boolean shouldGiveWay(long turnStart) {
        return threads instanceof Workers workers && System.nanoTime() - turnStart > TURN_NANOS && workers.hasBacklog();
    }
}
