package io.reactivedata.spark.internal.task;

import io.reactivedata.internal.exec.TaskRun;
import io.reactivedata.internal.read.ReadRetries;
import java.io.Serializable;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import reactor.core.publisher.Flux;

/**
 * Where the blocks of a task leave our stages for Spark, as an iterator: into a shuffle, its storage, or a result.
 *
 * @param executorThreads as {@link ExecutorHost#get} takes it
 */
public record Boundary(int blockRows, ReadRetries retries, int taskThreads, int executorThreads, Reports reports)
        implements Serializable {
    /** The property by which a task knows the run whose job it is part of. */
    public static final String RUN = "spark.jobGroup.id";

    /** Runs the stages that a function wires, as an attempt of their own, and reports when their output has ended. */
    public <T> Iterator<T> pull(Function<Attempt, Flux<T>> wiring) {
        return pull(wiring, report -> Optional.empty());
    }

    /**
     * Returns a partition as packets for Spark to keep. The last is the report: the packets outlast a task that fails later
     * on, whose own report is dropped, and whoever reads them then says it again.
     */
    public Iterator<byte[]> toKeep(Feed feed) {
        return pull(
                attempt -> feed.open(attempt).map(new Packets()::encode),
                report -> Optional.of(Packets.trailer(report)));
    }

    /** Returns the feed of such packets. */
    public static Feed ofKept(Iterator<byte[]> packets) {
        Packets decoder = new Packets();
        return attempt -> attempt.onWorker(Flux.fromIterable(() -> packets)
                .handle((packet, blocks) -> Packets.reportIn(packet)
                        .ifPresentOrElse(attempt::repeat, () -> blocks.next(decoder.decode(packet)))));
    }

    private <T> Iterator<T> pull(Function<Attempt, Flux<T>> wiring, Function<byte[], Optional<T>> trailerOf) {
        TaskContext task = TaskContext.get();
        TaskRun run = ExecutorHost.get(executorThreads).newRun(taskThreads, blockRows, retries);
        TaskCompletionListener closing = ended -> run.close();
        task.addTaskCompletionListener(closing);
        Attempt attempt = new Attempt(run, String.valueOf(task.getLocalProperty(RUN)));
        return new Output<>(attempt, attempt.guard(() -> run.start(wiring.apply(attempt))), reports, trailerOf);
    }

    private static final class Output<T> implements Iterator<T> {
        private final Attempt attempt;
        private final Reports reports;
        private final Function<byte[], Optional<T>> trailerOf;
        private Iterator<T> items;
        private boolean reported;

        Output(Attempt attempt, Iterator<T> items, Reports reports, Function<byte[], Optional<T>> trailerOf) {
            this.attempt = attempt;
            this.items = items;
            this.reports = reports;
            this.trailerOf = trailerOf;
        }

        @Override
        public boolean hasNext() {
            if (!reported && !attempt.guard(items::hasNext)) {
                reported = true;
                byte[] report = attempt.report();
                reports.add(report);
                items = trailerOf.apply(report).stream().iterator();
            }
            return items.hasNext();
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return items.next();
        }
    }
}
