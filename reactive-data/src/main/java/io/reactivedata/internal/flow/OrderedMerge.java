package io.reactivedata.internal.flow;

import static java.util.Objects.requireNonNull;

import io.reactivedata.internal.monitor.Holdup;
import io.reactivedata.internal.monitor.TaskMeter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * Runs tasks side by side and emits their output in the order of the tasks.
 *
 * <p>A task is asked for only while there is demand. The task at the head always runs; those behind it start and read
 * ahead as far as the window and the memory budget allow. An error takes its place in the order, so all that precedes
 * it is emitted first. A cancel cancels every task.
 */
public final class OrderedMerge<T> extends Flux<T> {
    /** One item being consumed and one being made keep both ends busy. */
    private static final int HEAD_ITEMS = 2;

    private final String name;
    private final Flux<Task<T>> tasks;
    private final int concurrency;
    private final Window window;
    private final Scope scope;

    public OrderedMerge(String name, Flux<Task<T>> tasks, int concurrency, Window window, Scope scope) {
        this.name = name;
        this.tasks = tasks;
        this.concurrency = concurrency;
        this.window = window;
        this.scope = scope;
    }

    /** Runs at most so many tasks at once, in a window of their own. */
    public static <T> Flux<T> of(String name, Flux<Task<T>> tasks, int most, Scope scope) {
        return Flux.defer(() -> {
            Window window = new Window(most, 2 * most + 1);
            return new OrderedMerge<>(name, tasks, most, window, scope).doOnNext(item -> window.widen());
        });
    }

    @Override
    public void subscribe(CoreSubscriber<? super T> actual) {
        tasks.subscribe(new Merger(actual));
    }

    /** All state but {@code ended} belongs to the strand. */
    private final class Merger implements CoreSubscriber<Task<T>>, Subscription {
        private final CoreSubscriber<? super T> actual;
        private final Strand strand = Strand.inline(scope::fail);
        private final Reservation memory = scope.reserve(name);
        private final Deque<Started> started = new ArrayDeque<>();
        private final Holdup.Party byMemory = scope.meter().byMemory().newParty();
        private Subscription upstream = Operators.emptySubscription();
        private @Nullable Started next;
        private @Nullable Runnable upstreamEnd;
        private boolean asked;
        private boolean failing;
        private boolean shortOfMemory;
        private int running;
        private long demand;
        private volatile boolean ended;

        Merger(CoreSubscriber<? super T> actual) {
            this.actual = actual;
        }

        @Override
        public Context currentContext() {
            return actual.currentContext();
        }

        @Override
        public void onSubscribe(Subscription subscription) {
            upstream = subscription;
            actual.onSubscribe(this);
        }

        @Override
        public void onNext(Task<T> task) {
            update(() -> {
                asked = false;
                next = new Started(task);
            });
        }

        @Override
        public void onError(Throwable error) {
            update(() -> upstreamEnd = () -> actual.onError(error));
        }

        @Override
        public void onComplete() {
            update(() -> upstreamEnd = actual::onComplete);
        }

        @Override
        public void request(long count) {
            update(() -> demand = Operators.addCap(demand, count));
        }

        @Override
        public void cancel() {
            ended = true;
            strand.execute(this::letGo);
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
            // Asking comes first, or a consumer that requests one item at a time would never cause any read-ahead.
            askForTask();
            emit();
            if (!ended) {
                shortOfMemory = false;
                startTask();
                askForTask();
                started.forEach(Started::askForItem);
                byMemory.held(shortOfMemory);
            }
        }

        private void askForTask() {
            boolean wanted =
                    demand > 0 && !failing && running < concurrency && started.size() < window.tasks(concurrency);
            if (wanted && !asked && next == null && upstreamEnd == null) {
                asked = true;
                upstream.request(1);
            }
        }

        private void startTask() {
            Started task = next;
            if (task != null && !failing && (started.isEmpty() || hasRoomFor(task.workingBytes))) {
                next = null;
                running++;
                memory.take(task.workingBytes);
                started.add(task);
                task.start();
            }
        }

        private boolean hasRoomFor(long bytes) {
            boolean room = memory.hasRoomFor(bytes);
            shortOfMemory |= !room;
            return room;
        }

        private void emit() {
            while (!ended && !started.isEmpty()) {
                Started head = started.element();
                if (!head.items.isEmpty() && demand > 0) {
                    emitFrom(head);
                } else if (head.items.isEmpty() && head.done) {
                    retire(started.remove());
                } else {
                    return;
                }
            }
            if (!ended && next == null && upstreamEnd != null) {
                end(upstreamEnd);
            }
        }

        private void emitFrom(Started head) {
            Held<T> held = head.items.remove();
            memory.release(held.bytes());
            head.emitted = true;
            if (demand != Long.MAX_VALUE) {
                demand--;
            }
            actual.onNext(held.item());
        }

        private void retire(Started task) {
            Throwable error = task.error;
            if (error != null) {
                end(() -> actual.onError(error));
            } else if (!task.emitted) {
                // The consumer never sees a task without output, but it shows that more must be read.
                window.widen();
            }
        }

        private void end(Runnable signal) {
            ended = true;
            letGo();
            signal.run();
        }

        private void letGo() {
            upstream.cancel();
            started.forEach(Started::cancel);
            started.clear();
            if (next != null) {
                next.meter.cancelled();
            }
            next = null;
            byMemory.held(false);
            memory.close();
        }

        private final class Started extends BaseSubscriber<T> {
            private final long workingBytes;
            private final ToLongFunction<T> itemBytes;
            private final Queue<Held<T>> items = new ArrayDeque<>();
            private final TaskMeter meter;
            private final Context context;
            private @Nullable Flux<T> output;
            private @Nullable Throwable error;
            private boolean awaitsItem = true;
            private boolean emitted;
            private boolean done;

            Started(Task<T> task) {
                this.workingBytes = task.workingBytes();
                this.itemBytes = task.itemBytes();
                this.output = task.output();
                this.meter = scope.meter().newTask(task.size());
                this.context = actual.currentContext().put(TaskMeter.class, meter);
            }

            void start() {
                Flux<T> work = requireNonNull(output);
                // It holds the task's input.
                output = null;
                meter.scheduled();
                // A task that runs stages of its own takes no thread.
                TaskMeter.in(actual.currentContext()).ifPresent(TaskMeter::started);
                work.subscribe(this);
            }

            void askForItem() {
                if (!awaitsItem && !done && mayReadAhead()) {
                    awaitsItem = true;
                    request(1);
                }
            }

            private boolean mayReadAhead() {
                if (this != started.peek()) {
                    return items.size() < window.itemsPerTask() && hasRoomFor(0);
                }
                return items.size() < (memory.isExhausted() ? Math.min(demand, 1) : HEAD_ITEMS);
            }

            @Override
            public Context currentContext() {
                return context;
            }

            @Override
            protected void hookOnCancel() {
                meter.cancelled();
            }

            @Override
            protected void hookOnSubscribe(Subscription subscription) {
                subscription.request(1);
            }

            @Override
            protected void hookOnNext(T item) {
                Held<T> held = new Held<>(item, itemBytes.applyAsLong(item));
                meter.emitted(item, held.bytes());
                update(() -> {
                    awaitsItem = false;
                    memory.take(held.bytes());
                    items.add(held);
                });
            }

            @Override
            protected void hookOnError(Throwable failure) {
                meter.failed(failure);
                update(() -> {
                    error = failure;
                    failing = true;
                    finish();
                });
            }

            @Override
            protected void hookOnComplete() {
                meter.finished();
                update(this::finish);
            }

            private void finish() {
                done = true;
                running--;
                memory.release(workingBytes);
            }
        }
    }

    private record Held<T>(T item, long bytes) {}
}
