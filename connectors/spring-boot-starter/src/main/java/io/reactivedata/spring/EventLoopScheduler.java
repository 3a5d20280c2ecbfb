package io.reactivedata.spring;

import java.util.concurrent.Executor;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.scheduler.Scheduler;

/**
 * An event loop as a scheduler whose workers take tasks even once they are disposed. Those of Reactor refuse them, so a
 * buffer that arrives just as a client leaves would be logged as a dropped error.
 */
record EventLoopScheduler(Executor eventLoop) implements Scheduler {
    @Override
    public Disposable schedule(Runnable task) {
        eventLoop.execute(task);
        return Disposables.never();
    }

    @Override
    public Scheduler.Worker createWorker() {
        return new Scheduler.Worker() {
            @Override
            public Disposable schedule(Runnable task) {
                return EventLoopScheduler.this.schedule(task);
            }

            @Override
            public void dispose() {}
        };
    }
}
