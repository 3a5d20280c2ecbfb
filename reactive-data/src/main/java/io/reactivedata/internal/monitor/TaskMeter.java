package io.reactivedata.internal.monitor;

import io.reactivedata.block.Block;
import io.reactivedata.monitor.TaskStats;
import io.reactivedata.monitor.TaskStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.util.context.ContextView;

/**
 * The record of one task. The engine reports its start and end; the work inside finds it in the Reactor context, to
 * report what the engine cannot see. Any thread may call it, and its status does not change after its end.
 */
public final class TaskMeter {
    private final OperatorMeter operator;
    private final long number;
    private final TaskSize size;
    private final TaskLog log;

    // The log guards these.
    private TaskStatus status = TaskStatus.WAITING;
    private int attempt = 1;
    private long rows;
    private long bytes;
    private boolean hasRun;
    private long startNanos;
    private long endNanos;
    private @Nullable String failure;

    TaskMeter(OperatorMeter operator, long number, TaskSize size) {
        this.operator = operator;
        this.number = number;
        this.size = size;
        this.log = operator.run().tasks();
    }

    /** Returns the task that a subscriber with this context is part of. */
    public static Optional<TaskMeter> in(ContextView context) {
        return context.getOrEmpty(TaskMeter.class);
    }

    public void scheduled() {
        moveTo(TaskStatus.SCHEDULED);
    }

    /** Says that a thread has taken up some of its work. Only the first call counts. */
    public void started() {
        synchronized (log) {
            if (!hasRun) {
                running();
            }
        }
    }

    private void running() {
        moveTo(TaskStatus.RUNNING);
    }

    /** Says that a retry or a rebuild starts now. A task that first backs off is {@link #scheduled} until then. */
    public void newAttempt(Throwable cause) {
        String message = Texts.message(cause);
        synchronized (log) {
            if (!status.hasEnded()) {
                attempt++;
                failure = message;
                operator.tally().retried();
                running();
            }
        }
    }

    /** Counts rows that a read task has read. */
    public void read(Block block) {
        add(block.rowCount(), block.bytes());
    }

    public void emitted(Object item, long itemBytes) {
        if (size.kind() == TaskSize.Kind.OUTPUT) {
            add(
                    item instanceof Block block ? block.rowCount() : item instanceof List<?> list ? list.size() : 0,
                    itemBytes);
        }
    }

    public void finished() {
        moveTo(TaskStatus.FINISHED);
    }

    public void cancelled() {
        moveTo(TaskStatus.CANCELLED);
    }

    public void failed(Throwable error) {
        String message = Texts.message(error);
        synchronized (log) {
            failure = status.hasEnded() ? failure : message;
            moveTo(TaskStatus.FAILED);
        }
    }

    public void add(long moreRows, long moreBytes) {
        synchronized (log) {
            rows += moreRows;
            bytes += moreBytes;
        }
    }

    private void moveTo(TaskStatus next) {
        synchronized (log) {
            if (status == next || status.hasEnded()) {
                return;
            }
            operator.tally().move(status, next);
            status = next;
            if (next == TaskStatus.RUNNING && !hasRun) {
                hasRun = true;
                startNanos = System.nanoTime();
            } else if (next.hasEnded()) {
                end();
            }
        }
    }

    private void end() {
        endNanos = System.nanoTime();
        if (status == TaskStatus.FINISHED && size.kind() == TaskSize.Kind.ESTIMATED) {
            operator.tally().correct(size.rows(), rows);
        }
        log.ended(this, failure != null);
    }

    TaskStats stats() {
        boolean estimated = size.kind() == TaskSize.Kind.ESTIMATED && status != TaskStatus.FINISHED;
        long nanos = hasRun ? (status.hasEnded() ? endNanos : System.nanoTime()) - startNanos : 0;
        boolean measured = size.kind() != TaskSize.Kind.GIVEN && !(estimated && size.rows() > rows);
        return new TaskStats(
                operator.id(),
                number,
                status,
                attempt,
                measured ? rows : size.rows(),
                measured ? bytes : size.bytes(),
                estimated && !measured,
                Duration.ofNanos(nanos),
                operator.site(),
                Optional.ofNullable(failure));
    }
}
