package io.reactivedata.s3;

import java.util.concurrent.Executors;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Where the short steps run that may block. */
final class Threads {
    /**
     * Not Reactor's elastic pool, which may queue a request behind the very task that waits for it, and whose interrupts
     * would close a file that uploads share.
     */
    static final Scheduler MAY_BLOCK = Schedulers.fromExecutor(Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "reactive-data-s3");
        thread.setDaemon(true);
        return thread;
    }));

    private Threads() {}
}
