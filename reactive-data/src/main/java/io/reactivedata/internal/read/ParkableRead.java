package io.reactivedata.internal.read;

import io.reactivedata.block.Block;
import io.reactivedata.connector.BadRow;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.internal.flow.Reservation;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import io.reactivedata.internal.monitor.TaskMeter;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.Disposable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * Reads a task, and can close its reader: while nothing is requested, or after a failure that may pass. It then opens it
 * again and passes over the rows and rejects that have been reported, so nothing downstream sees one twice. All state
 * belongs to the strand.
 */
final class ParkableRead extends Flux<Block> {
    private final ReadTask task;
    private final ReadContext context;
    private final ReadRetries retries;
    private final Strand strand;
    private final Scope scope;
    private final Reservation refunds;
    private final long workingBytes;

    /** While the reader is closed, {@code refunds} holds minus the bytes that its stage has reserved for it. */
    ParkableRead(
            ReadTask task,
            ReadContext context,
            ReadRetries retries,
            Strand strand,
            Scope scope,
            Reservation refunds,
            long workingBytes) {
        this.task = task;
        this.context = context;
        this.retries = retries;
        this.strand = strand;
        this.scope = scope;
        this.refunds = refunds;
        this.workingBytes = workingBytes;
    }

    @Override
    public void subscribe(CoreSubscriber<? super Block> actual) {
        Position position = new Position(actual);
        scope.parkables().add(position);
        actual.onSubscribe(position);
    }

    private final class Position implements Subscription, Scope.Parkable {
        private final CoreSubscriber<? super Block> actual;
        private final AtomicLong reportedRejects = new AtomicLong();
        private @Nullable Attempt attempt;
        private @Nullable Disposable pause;
        private int failuresInARow;
        private long passedRows;
        private long demand;
        private long refunded;
        private boolean ended;

        Position(CoreSubscriber<? super Block> actual) {
            this.actual = actual;
        }

        @Override
        public void request(long count) {
            strand.execute(() -> {
                if (demand == 0 && scope.brake().holds(() -> request(count))) {
                    letGo();
                } else {
                    demand = Operators.addCap(demand, count);
                    ask(count);
                }
            });
        }

        private void ask(long blocks) {
            if (!ended && pause == null && blocks > 0) {
                open().request(blocks);
            }
        }

        private void failed(Throwable error) {
            closeReader();
            Optional<TaskMeter> meter = TaskMeter.in(actual.currentContext());
            meter.ifPresent(TaskMeter::scheduled);
            Runnable retry = () -> {
                meter.ifPresent(task -> task.newAttempt(error));
                pause = null;
                ask(demand);
            };
            pause = retries.pauseAfter(++failuresInARow, error)
                    .subscribe(null, this::giveUp, () -> strand.execute(retry));
        }

        private void giveUp(Throwable error) {
            strand.execute(() -> {
                end();
                actual.onError(error);
            });
        }

        private Attempt open() {
            if (attempt == null) {
                refund(0);
                Attempt next = new Attempt(passedRows);
                scope.confine(strand, Flux.defer(() -> task.read(next))).subscribe(next);
                attempt = next;
            }
            return attempt;
        }

        @Override
        public void park() {
            strand.execute(() -> {
                if (demand == 0 && attempt != null) {
                    letGo();
                }
            });
        }

        private void letGo() {
            if (!ended) {
                closeReader();
                refund(workingBytes);
            }
        }

        @Override
        public void cancel() {
            strand.execute(this::end);
        }

        private void end() {
            ended = true;
            if (pause != null) {
                pause.dispose();
            }
            scope.parkables().remove(this);
            closeReader();
            refund(0);
        }

        private void closeReader() {
            if (attempt != null) {
                attempt.cancel();
                attempt = null;
            }
        }

        private void refund(long bytes) {
            refunds.release(bytes - refunded);
            refunded = bytes;
        }

        private final class Attempt extends BaseSubscriber<Block> implements ReadContext {
            private final AtomicLong seenRejects = new AtomicLong();
            private long rowsToSkip;

            Attempt(long rowsToSkip) {
                this.rowsToSkip = rowsToSkip;
            }

            @Override
            public int blockRows() {
                return context.blockRows();
            }

            @Override
            public void reject(BadRow row) {
                if (seenRejects.incrementAndGet() > reportedRejects.get()) {
                    context.reject(row);
                    reportedRejects.incrementAndGet();
                }
            }

            @Override
            public Context currentContext() {
                return actual.currentContext();
            }

            @Override
            protected void hookOnSubscribe(Subscription subscription) {
                // The request that opened the reader follows.
            }

            @Override
            protected void hookOnNext(Block block) {
                int skipped = (int) Math.min(rowsToSkip, block.rowCount());
                int fresh = block.rowCount() - skipped;
                rowsToSkip -= skipped;
                if (fresh == 0) {
                    request(1);
                    return;
                }
                failuresInARow = 0;
                passedRows += fresh;
                demand--;
                actual.onNext(block.slice(skipped, fresh));
            }

            @Override
            protected void hookOnError(Throwable error) {
                failed(error);
            }

            @Override
            protected void hookOnComplete() {
                end();
                if (rowsToSkip == 0) {
                    actual.onComplete();
                } else {
                    actual.onError(new IllegalStateException("it had fewer rows when it was read again"));
                }
            }
        }
    }
}
