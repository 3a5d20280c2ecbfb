package io.reactivedata.internal.flow;

import io.reactivedata.connector.internal.CurrentRun;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.scheduler.Scheduler;

/**
 * A run's workers as a Reactor scheduler, for connectors. The run waits for its jobs before it ends, a job is never
 * interrupted, and an error that escapes one fails the run instead of leaving it waiting.
 */
final class WorkerScheduler implements Scheduler {
    private final Workers workers;
    private final Scope scope;

    WorkerScheduler(Workers workers, Scope scope) {
        this.workers = workers;
        this.scope = scope;
    }

    @Override
    public Disposable schedule(Runnable task) {
        return createWorker().schedule(task);
    }

    @Override
    public Scheduler.Worker createWorker() {
        return new InOrder();
    }

    private final class InOrder implements Scheduler.Worker {
        private final Strand strand = new Strand(workers, scope::fail, scope.meter());
        private volatile boolean disposed;

        @Override
        public Disposable schedule(Runnable task) {
            Disposable handle = Disposables.single();
            Scope.Activity job = scope.hold();
            strand.execute(() -> {
                try {
                    if (!disposed && !handle.isDisposed()) {
                        CurrentRun.within(scope.context(), task).run();
                    }
                } finally {
                    scope.leave(job);
                }
            });
            return handle;
        }

        @Override
        public void dispose() {
            disposed = true;
        }

        @Override
        public boolean isDisposed() {
            return disposed;
        }
    }
}
