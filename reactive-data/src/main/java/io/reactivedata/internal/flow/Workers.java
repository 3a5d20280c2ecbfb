package io.reactivedata.internal.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;

/**
 * A queue of jobs served by up to a given number of daemon threads, which start when needed and end when idle. Unlike
 * the JDK's pools it never parks the caller, who may be an event loop, and never interrupts a job. A job goes to the thread that
 * has been idle the shortest, so few threads stay warm and the others end.
 */
public final class Workers implements Executor {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Signals pass through every nested union on one stack. Only the pages that are touched take memory. */
    private static final long STACK_BYTES = 16L << 20;

    private static final ThreadLocal<@Nullable Workers> OWNER = new ThreadLocal<>();

    private final String name;
    private final Queue<Runnable> jobs = new ArrayDeque<>();
    private final List<Thread> alive = new ArrayList<>();
    /** The threads that wait and have not been called, the latest first. */
    private final Deque<Thread> idle = new ArrayDeque<>();

    private int maxThreads;
    private int threads;
    /** Those in {@code idle}, and those that have been called and are yet to look for a job. */
    private int idleThreads;

    private int startedThreads;
    private boolean retired;

    public Workers(String name, int maxThreads) {
        this.name = name;
        this.maxThreads = maxThreads;
    }

    /** Returns the workers that the current thread is one of. */
    public static Optional<Workers> current() {
        return Optional.ofNullable(OWNER.get());
    }

    @Override
    public void execute(Runnable job) {
        Thread called;
        synchronized (this) {
            jobs.add(job);
            called = idle.poll();
            startThreadIfShort();
        }
        // Outside the lock, for which the thread would else wait as soon as it woke.
        LockSupport.unpark(called);
    }

    public synchronized boolean isLimited() {
        return maxThreads != Integer.MAX_VALUE;
    }

    synchronized boolean hasBacklog() {
        return jobs.size() > idleThreads;
    }

    /** Allows one more thread until the result is disposed, in place of one that is about to wait for these workers. */
    public Disposable lendThread() {
        resize(1);
        return () -> resize(-1);
    }

    /** Lets threads end as soon as they are idle. Jobs still run, so that what is under way can clean up. */
    public synchronized void retire() {
        retired = true;
        idle.forEach(LockSupport::unpark);
    }

    /** Waits for the other threads to end, up to a {@link System#nanoTime}. Returns false if it was interrupted. */
    public boolean awaitThreads(long deadline) {
        try {
            for (Thread thread : otherThreads()) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }

    private synchronized List<Thread> otherThreads() {
        return alive.stream().filter(thread -> thread != Thread.currentThread()).toList();
    }

    private synchronized void resize(int change) {
        maxThreads += change;
        startThreadIfShort();
    }

    private void startThreadIfShort() {
        if (jobs.size() > idleThreads && threads < maxThreads) {
            Thread thread = new Thread(null, this::serve, name + "-" + ++startedThreads, STACK_BYTES, false);
            thread.setDaemon(true);
            thread.start();
            threads++;
            alive.removeIf(earlier -> !earlier.isAlive());
            alive.add(thread);
        }
    }

    private void serve() {
        OWNER.set(this);
        while (runNextJob()) {
            // An interrupt left behind by one job would close the next job's file channel.
            Thread.interrupted();
        }
    }

    private boolean runNextJob() {
        Runnable job = take();
        if (job == null) {
            return false;
        }
        try {
            job.run();
        } catch (Throwable escaped) {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, escaped);
        }
        return true;
    }

    private @Nullable Runnable take() {
        Thread self = Thread.currentThread();
        long idleUntil = System.nanoTime() + IDLE_NANOS;
        for (boolean waited = false; ; waited = true) {
            long patience = idleUntil - System.nanoTime();
            synchronized (this) {
                if (waited) {
                    idle.remove(self);
                    idleThreads--;
                }
                if (!jobs.isEmpty() || retired || patience <= 0) {
                    return nextJobOrEnd();
                }
                idle.push(self);
                idleThreads++;
            }
            // The threads are ours, and nobody else decides when they end.
            Thread.interrupted();
            LockSupport.parkNanos(this, patience);
        }
    }

    private @Nullable Runnable nextJobOrEnd() {
        if (!jobs.isEmpty() && threads <= maxThreads) {
            return jobs.remove();
        }
        threads--;
        if (!jobs.isEmpty()) {
            LockSupport.unpark(idle.poll());
        }
        return null;
    }
}
