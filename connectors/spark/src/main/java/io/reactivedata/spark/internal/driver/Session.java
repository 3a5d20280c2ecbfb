package io.reactivedata.spark.internal.driver;

import io.reactivedata.connector.RunScope;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.read.ReadRetries;
import io.reactivedata.spark.internal.task.Boundary;
import io.reactivedata.spark.internal.task.Channel;
import io.reactivedata.spark.internal.task.Tally;
import java.io.Closeable;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import org.apache.spark.api.java.JavaSparkContext;
import reactor.core.publisher.Mono;

/** One run on Spark: its jobs, and what they leave on the executors until it ends. */
final class Session {
    private final JavaSparkContext spark;
    private final Sizes sizes;
    private final Scope scope;
    private final Jobs jobs;
    private final Boundary boundary;
    private final Set<Runnable> copies = ConcurrentHashMap.newKeySet();
    private final Set<Runnable> inputs = ConcurrentHashMap.newKeySet();
    private volatile boolean leavesSnapshot;

    Session(JavaSparkContext spark, Sizes sizes, int blockRows, ReadRetries retries, Scope scope) {
        this.spark = spark;
        this.sizes = sizes;
        this.scope = scope;
        this.jobs = new Jobs(spark.sc(), scope);
        this.boundary = new Boundary(
                blockRows,
                retries,
                sizes.taskThreads(),
                spark.isLocal() ? spark.defaultParallelism() : 0,
                jobs.reports());
        Closeable unused = scope.context().get(RunScope.class).<Closeable>keep(this, () -> this::release);
    }

    JavaSparkContext spark() {
        return spark;
    }

    Sizes sizes() {
        return sizes;
    }

    Scope scope() {
        return scope;
    }

    Jobs jobs() {
        return jobs;
    }

    Channels channels() {
        return jobs.channels();
    }

    Boundary boundary() {
        return boundary;
    }

    /** Runs what may wait for jobs, on a thread that is there to wait. */
    <T> Mono<T> blocking(Callable<T> work) {
        return scope.onWaiter(() -> Mono.fromCallable(work)).single();
    }

    /** Opens a channel that adds to the figures of an operator. */
    Channel<Tally> tallyOf(OperatorMeter meter, ObjIntConsumer<Tally> more) {
        return channels().open(Tally.class, (tally, partition) -> {
            meter.add(tally.rows(), tally.bytes(), tally.nanos(), tally.spilled());
            more.accept(tally, partition);
        });
    }

    Channel<Tally> tallyOf(OperatorMeter meter) {
        return tallyOf(meter, (tally, partition) -> {});
    }

    /** Has the end of the run free something that Spark can compute again. The result does so earlier. */
    Runnable freeAtEnd(Runnable release) {
        copies.add(release);
        return () -> {
            if (copies.remove(release)) {
                release.run();
            }
        };
    }

    /** Does the same for something that a snapshot may need to complete itself, and then leaves it to Spark's cleaner. */
    void freeUnlessNeeded(Runnable release) {
        inputs.add(release);
    }

    void leavesSnapshot() {
        leavesSnapshot = true;
    }

    /** Frees all that the jobs so far have left, once a checkpoint has recorded their slice. */
    void endSlice() {
        release();
        jobs.forget();
    }

    private void release() {
        if (!spark.sc().isStopped()) {
            copies.forEach(Runnable::run);
            inputs.stream().filter(input -> !leavesSnapshot).forEach(Runnable::run);
        }
        copies.clear();
        inputs.clear();
    }
}
