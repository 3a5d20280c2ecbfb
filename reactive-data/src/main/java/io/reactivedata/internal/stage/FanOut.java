package io.reactivedata.internal.stage;

import io.reactivedata.block.Block;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import io.reactivedata.internal.spill.SpillArea;
import io.reactivedata.internal.spill.Spool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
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
 * Gives the blocks of one subscription to several branches, at the pace of the slowest.
 *
 * <p>A branch that has not been subscribed yet, such as the second input of a union, sets no pace: it may be waiting
 * for the others to end. Nor does one that only leads to such branches of a later fan-out. Its blocks are kept for it,
 * on disk if need be. The input is cancelled once all branches are.
 * All state belongs to a strand, which also keeps a chain of fan-outs from deepening the stack.
 */
public final class FanOut implements Scope.Activity {
    private final Flux<Block> input;
    private final Scope scope;
    private final SpillArea spillArea;
    private final Strand strand;
    private final List<Branch> branches = new ArrayList<>();
    private final Feed feed = new Feed();
    private boolean started;
    private boolean awaitsBlock;
    private @Nullable Consumer<Subscriber<?>> inputEnd;
    private final List<FanOut> feeders = new CopyOnWriteArrayList<>();
    private volatile boolean idle;

    public FanOut(Flux<Block> input, Scope scope, SpillArea spillArea) {
        this.input = input;
        this.scope = scope;
        this.spillArea = spillArea;
        this.strand = scope.waiterStrand();
    }

    /** Adds a branch for one subscriber. All must be added before the first is subscribed. */
    public Branch branch() {
        Branch branch = new Branch();
        branches.add(branch);
        return branch;
    }

    @Override
    public void stop() {
        strand.execute(() -> {
            try {
                feed.cancel();
                List.copyOf(branches).forEach(Branch::close);
            } finally {
                scope.leave(this);
            }
        });
    }

    private void update(Runnable change) {
        strand.execute(() -> {
            change.run();
            advance();
        });
    }

    private void advance() {
        List.copyOf(branches).forEach(Branch::deliver);
        boolean wasIdle = idle;
        idle = branches.stream().noneMatch(Branch::setsPace);
        if (idle != wasIdle) {
            feeders.forEach(feeder -> feeder.update(() -> {}));
        }
        if (branches.isEmpty()) {
            cancelInput();
        } else if (inputEnd == null && !awaitsBlock && wantsBlock()) {
            awaitsBlock = true;
            subscribeOnce();
            feed.request(1);
        }
    }

    private boolean wantsBlock() {
        return branches.stream().anyMatch(branch -> branch.demand > 0)
                && branches.stream().allMatch(branch -> !branch.setsPace() || branch.backlog.isEmpty());
    }

    private void subscribeOnce() {
        if (!started && scope.enter(this)) {
            started = true;
            input.subscribe(feed);
        }
    }

    /** Subscribes even if only to cancel, which tells a fan-out further up that this branch of it is not coming. */
    private void cancelInput() {
        feed.cancel();
        subscribeOnce();
        scope.leave(this);
    }

    public final class Branch extends Flux<Block> implements Subscription {
        private final Spool backlog = new Spool(scope.reserve("the backlog of a branch"), spillArea);
        private final AtomicBoolean claimed = new AtomicBoolean();
        private @Nullable Subscriber<? super Block> subscriber;
        private @Nullable FanOut later;
        private long demand;
        private long wantedRows = Long.MAX_VALUE;

        /** Tells the branch, before any is subscribed, that only its first rows are worth keeping. */
        public void keepAtMost(long rows) {
            wantedRows = rows;
        }

        @Override
        public void subscribe(CoreSubscriber<? super Block> actual) {
            if (!claimed.compareAndSet(false, true)) {
                Operators.error(
                        actual, new DataException("Cannot subscribe twice to blocks that are shared or written"));
                return;
            }
            Optional<FanOut> next = actual.currentContext().getOrEmpty(scope.identity());
            next.ifPresent(fanOut -> fanOut.feeders.add(FanOut.this));
            strand.execute(() -> {
                subscriber = actual;
                later = next.orElse(null);
            });
            actual.onSubscribe(this);
            update(() -> {});
        }

        @Override
        public void request(long count) {
            update(() -> demand = Operators.addCap(demand, count));
        }

        @Override
        public void cancel() {
            update(this::close);
        }

        private boolean setsPace() {
            return subscriber != null && (later == null || !later.idle);
        }

        private void keep(Block block) {
            if (wantedRows > 0) {
                wantedRows -= block.rowCount();
                backlog.add(block);
            }
        }

        private void deliver() {
            Subscriber<? super Block> actual = subscriber;
            if (actual == null) {
                return;
            }
            // One block at a time, so that a cancel need not wait for a long backlog to be read from disk.
            if (demand > 0 && !backlog.isEmpty()) {
                demand--;
                actual.onNext(backlog.remove());
                if (demand > 0 && !backlog.isEmpty()) {
                    update(() -> {});
                }
            }
            if (inputEnd != null && backlog.isEmpty()) {
                close();
                inputEnd.accept(actual);
            }
        }

        private void close() {
            branches.remove(this);
            subscriber = null;
            backlog.close();
        }
    }

    private final class Feed extends BaseSubscriber<Block> {
        @Override
        public Context currentContext() {
            // Introduces this fan-out to the nearest ones of its run upstream.
            return scope.context().put(scope.identity(), FanOut.this);
        }

        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            // Every input subscribes on the calling thread, so the first request follows in advance().
        }

        @Override
        protected void hookOnNext(Block block) {
            update(() -> {
                awaitsBlock = false;
                branches.forEach(branch -> branch.keep(block));
            });
        }

        @Override
        protected void hookOnError(Throwable error) {
            update(() -> inputEnd = subscriber -> subscriber.onError(error));
        }

        @Override
        protected void hookOnComplete() {
            update(() -> inputEnd = Subscriber::onComplete);
        }
    }
}
