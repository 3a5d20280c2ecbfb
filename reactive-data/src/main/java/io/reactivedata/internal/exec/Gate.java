package io.reactivedata.internal.exec;

import io.reactivedata.block.Block;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * Deals the blocks of one read, which goes on for the whole run, to one {@link Slice} after another. A slice can be
 * recorded only when its rows have left all queues, so its blocks start small and grow with the rows that it has had: the
 * queues then hold a small share of it, however slow a function is. All state belongs to the strand.
 */
final class Gate {
    private final Flux<Block> read;
    private final Cursor cursor;
    private final int rowsPerStep;
    private final Scope scope;
    private final Strand strand;
    private final Feed feed = new Feed();
    private @Nullable Passage passage;
    private @Nullable Block waiting;
    private @Nullable Consumer<Subscriber<?>> readEnd;
    private boolean started;
    private boolean awaitsBlock;
    private volatile boolean done;

    /** @param rowsPerStep how many rows must pass for blocks to grow by one, or 0 to leave them whole */
    Gate(Flux<Block> read, Cursor cursor, int rowsPerStep, Scope scope) {
        this.read = read;
        this.cursor = cursor;
        this.rowsPerStep = rowsPerStep;
        this.scope = scope;
        this.strand = Strand.inline(scope::fail);
    }

    Cursor cursor() {
        return cursor;
    }

    /** Tells whether all rows have passed, or nothing wants them. */
    boolean isDone() {
        return done;
    }

    /** Returns the blocks of a slice, for one subscriber. */
    Flux<Block> during(Slice slice) {
        return new Flux<>() {
            @Override
            public void subscribe(CoreSubscriber<? super Block> actual) {
                Passage next = new Passage(slice, actual);
                actual.onSubscribe(next);
                update(() -> passage = next);
            }
        };
    }

    /** Has the gate notice that its slice has ended. */
    void wake() {
        update(() -> {});
    }

    private void update(Runnable change) {
        strand.execute(() -> {
            change.run();
            if (passage != null) {
                advance(passage);
            }
        });
    }

    private void advance(Passage open) {
        if (open.cancelled) {
            // Only sinks that have declined give up a slice of a run that goes on, and they give up all.
            passage = null;
            done = true;
            feed.cancel();
        } else if (open.slice.hasEnded()) {
            passage = null;
            open.actual.onComplete();
        } else if (waiting == null && readEnd != null) {
            passage = null;
            done = true;
            readEnd.accept(open.actual);
        } else if (open.demand > 0 && waiting != null) {
            pass(waiting, open);
        } else if (open.demand > 0 && !awaitsBlock) {
            askForBlock();
        }
    }

    private void pass(Block block, Passage open) {
        long most = rowsPerStep == 0 ? block.rowCount() : Math.min(block.rowCount(), open.rows / rowsPerStep + 1);
        int count = open.slice.admit(block, (int) most);
        if (count > 0) {
            Block passed = block.slice(0, count);
            waiting = count == block.rowCount() ? null : Cursor.without(count, block);
            cursor.moveAfter(passed);
            open.rows += count;
            open.demand--;
            open.actual.onNext(passed);
            wake();
        }
    }

    private void askForBlock() {
        awaitsBlock = true;
        if (!started) {
            started = true;
            read.subscribe(feed);
        }
        feed.request(1);
    }

    private final class Passage implements Subscription {
        private final Slice slice;
        private final Subscriber<? super Block> actual;
        private long demand;
        private long rows;
        private boolean cancelled;

        Passage(Slice slice, Subscriber<? super Block> actual) {
            this.slice = slice;
            this.actual = actual;
        }

        @Override
        public void request(long count) {
            update(() -> demand = Operators.addCap(demand, count));
        }

        @Override
        public void cancel() {
            update(() -> cancelled = true);
        }
    }

    private final class Feed extends BaseSubscriber<Block> {
        @Override
        public Context currentContext() {
            return scope.context();
        }

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            // A read subscribes on the calling thread, so the first request follows.
        }

        @Override
        protected void hookOnNext(Block block) {
            update(() -> {
                awaitsBlock = false;
                waiting = block;
            });
        }

        @Override
        protected void hookOnError(Throwable error) {
            update(() -> readEnd = subscriber -> subscriber.onError(error));
        }

        @Override
        protected void hookOnComplete() {
            update(() -> readEnd = Subscriber::onComplete);
        }
    }
}
