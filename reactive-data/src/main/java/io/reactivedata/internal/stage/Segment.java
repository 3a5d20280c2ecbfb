package io.reactivedata.internal.stage;

import io.reactivedata.block.Block;
import io.reactivedata.internal.flow.OrderedMerge;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.flow.Window;
import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.Probe;
import io.reactivedata.internal.monitor.TaskSize;
import io.reactivedata.internal.operator.Operator;
import java.util.function.Function;
import reactor.core.publisher.Flux;

/**
 * A flux of blocks being extended by stages that share a {@link Window}. A segment ends where its blocks are consumed
 * at a pace of their own: by an aggregate, a limit, a write, a fork or the subscriber.
 */
public final class Segment {
    private static final int FIRST_TASKS = 2;
    private static final int SPARE_SHORT_TASKS = 11;

    private final Scope scope;
    private final int threads;
    private final Window window;
    private Flux<Block> blocks = Flux.empty();

    /** @param limited whether the first task may well give all the rows that are wanted */
    public Segment(Scope scope, int threads, boolean limited) {
        this.scope = scope;
        this.threads = threads;
        this.window = new Window(limited ? 1 : FIRST_TASKS, mostTasks(threads));
    }

    /** Twice the threads lets workers go on while a slow task at the head holds back the finished ones. */
    public static int mostTasks(int threads) {
        return 2 * threads + 1;
    }

    public Segment from(Flux<Block> input) {
        blocks = input;
        return this;
    }

    public Segment fromTasks(OperatorMeter first, Flux<Task<Block>> tasks, int concurrency) {
        return from(merge(first, tasks, concurrency));
    }

    /** Adds a stage that takes each block through an operator in a task of its own. */
    public void then(OperatorMeter first, Operator operator, int concurrency) {
        Scope own = scope.chargedTo(first);
        Function<Block, Task<Block>> task = block -> {
            TaskSize size = TaskSize.of(block.rowCount(), block.bytes());
            return new Task<>(2 * size.bytes(), own.onWorker(operator.apply(Flux.just(block))), Block::bytes, size);
        };
        blocks = merge(first, blocks.map(task), concurrency);
    }

    public Flux<Block> end() {
        return blocks.doOnNext(block -> window.widen());
    }

    /** Ends with a stage whose tasks make something other than blocks. */
    <T> Flux<T> endWith(OperatorMeter last, Function<Flux<Block>, Flux<Task<T>>> tasks) {
        return endWith(last, tasks, 0);
    }

    /**
     * Does the same for tasks that are far shorter than a read's turn on a worker. Many of them queue for the workers at once,
     * or the consumer would run dry, and a core with it, each time that the reads have their turn.
     */
    public <T> Flux<T> endWithShort(OperatorMeter last, Function<Flux<Block>, Flux<Task<T>>> tasks) {
        return endWith(last, tasks, mostTasks(threads) + SPARE_SHORT_TASKS);
    }

    private <T> Flux<T> endWith(OperatorMeter last, Function<Flux<Block>, Flux<Task<T>>> tasks, int concurrency) {
        return merge(last, tasks.apply(blocks), concurrency).doOnNext(item -> window.widen());
    }

    private <T> Flux<T> merge(OperatorMeter first, Flux<Task<T>> tasks, int concurrency) {
        int most = concurrency > 0 ? concurrency : threads;
        return Probe.outOfStage(first, new OrderedMerge<>("tasks", tasks, most, window, scope.chargedTo(first)));
    }
}
