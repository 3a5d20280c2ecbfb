package io.reactivedata.internal.spill;

import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * Passes on the bytes of a document, a few buffers at a time. When its run loses its turn, it brakes the readers and
 * takes all that the stages still hold through to disk, so that a server's memory does not grow with its slow clients.
 * The readers go on once the subscriber has had those bytes. An error takes its place in the order.
 */
public final class Backlog extends Flux<List<ByteBuffer>> {
    /** What has been passed on is beyond the reach of the disk. */
    private static final int BATCH_BUFFERS = 2;

    /** No brake stops rows that come from a sort or a join. */
    private static final long MOST_BYTES = 16L << 20;

    private final Flux<List<ByteBuffer>> document;
    private final Scope scope;
    private final SpillArea area;

    public Backlog(Flux<List<ByteBuffer>> document, Scope scope, SpillArea area) {
        this.document = document;
        this.scope = scope;
        this.area = area;
    }

    @Override
    public void subscribe(CoreSubscriber<? super List<ByteBuffer>> actual) {
        document.subscribe(new Keeper(actual).input);
    }

    /** All state belongs to the strand. */
    private final class Keeper implements Subscription, Scope.Parkable, Scope.Activity {
        private final CoreSubscriber<? super List<ByteBuffer>> actual;
        private final Input input = new Input();
        private final Strand strand = scope.waiterStrand();
        private final ByteQueue queue = new ByteQueue(scope, area);
        private @Nullable Runnable lastSignal;
        private long demand;
        private boolean asked;
        private boolean draining;
        private boolean ended;

        Keeper(CoreSubscriber<? super List<ByteBuffer>> actual) {
            this.actual = actual;
        }

        @Override
        public void request(long count) {
            update(() -> {
                demand = Operators.addCap(demand, count);
                draining = false;
            });
        }

        @Override
        public void park() {
            update(() -> {
                scope.brake().engage();
                draining = true;
            });
        }

        private void update(Runnable change) {
            strand.execute(() -> {
                if (!ended) {
                    change.run();
                    advance();
                }
            });
        }

        private void advance() {
            for (; demand > 0 && !queue.isEmpty(); demand--) {
                actual.onNext(nextBatch());
            }
            if (lastSignal != null && queue.isEmpty()) {
                end();
                lastSignal.run();
            } else if (demand > 0) {
                scope.brake().release();
                ask();
            } else if (draining && movedToDisk() && queue.bytes() < MOST_BYTES) {
                ask();
            }
        }

        private List<ByteBuffer> nextBatch() {
            List<ByteBuffer> batch = new ArrayList<>();
            while (batch.size() < BATCH_BUFFERS && !queue.isEmpty()) {
                batch.add(queue.remove());
            }
            return batch;
        }

        private boolean movedToDisk() {
            try {
                queue.spill();
                return true;
            } catch (DataException noRoomOnDisk) {
                // The run has had room for these bytes so far, and need not fail for the sake of others.
                return false;
            }
        }

        private void ask() {
            if (!asked && lastSignal == null) {
                asked = true;
                input.request(1);
            }
        }

        @Override
        public void cancel() {
            stop();
        }

        @Override
        public void stop() {
            strand.execute(this::end);
        }

        private void end() {
            ended = true;
            input.cancel();
            scope.parkables().remove(this);
            try {
                queue.close();
            } finally {
                scope.leave(this);
            }
        }

        private final class Input extends BaseSubscriber<List<ByteBuffer>> {
            @Override
            public Context currentContext() {
                return actual.currentContext();
            }

            @Override
            protected void hookOnSubscribe(Subscription subscription) {
                if (scope.enter(Keeper.this)) {
                    scope.parkables().add(Keeper.this);
                } else {
                    stop();
                }
                actual.onSubscribe(Keeper.this);
            }

            @Override
            protected void hookOnNext(List<ByteBuffer> buffers) {
                update(() -> {
                    asked = false;
                    buffers.forEach(queue::add);
                });
            }

            @Override
            protected void hookOnError(Throwable error) {
                update(() -> lastSignal = () -> actual.onError(error));
            }

            @Override
            protected void hookOnComplete() {
                update(() -> lastSignal = actual::onComplete);
            }
        }
    }
}
