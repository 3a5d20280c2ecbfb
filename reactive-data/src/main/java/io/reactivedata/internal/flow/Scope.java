package io.reactivedata.internal.flow;

import io.reactivedata.internal.monitor.OperatorMeter;
import io.reactivedata.internal.monitor.RunMeter;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * Owns what one run has under way. Reactor's cancel neither waits nor reports what it drops, so everything that holds
 * a resource registers here, and the run can stop it all and know when it has stopped.
 */
public final class Scope {
    /** Something under way. Once told to stop, it {@link Scope#leave leaves} as soon as it has let go of everything. */
    public interface Activity {
        void stop();
    }

    /** Something that holds memory which it can do without for a while. */
    public interface Parkable {
        void park();
    }

    private final Workers workers;
    private final Workers waiters;
    private final MemoryBudget budget;
    private final Context context;
    private final OperatorMeter meter;
    private final Holdings holdings;
    private final Set<Parkable> parkables;
    private final Brake brake;
    private final Sinks.Empty<Void> failure;
    private final Sinks.Empty<Void> draining;

    /**
     * Starts a scope with nothing under way.
     *
     * @param workers the threads that compute
     * @param waiters the threads for what mostly waits: commits, appends, spills and the subscriber
     */
    public Scope(Workers workers, Workers waiters, MemoryBudget budget, ContextView context, RunMeter run) {
        this.workers = workers;
        this.waiters = waiters;
        this.budget = budget;
        this.context = Context.of(context);
        this.meter = run.rest();
        this.holdings = new Holdings();
        this.parkables = ConcurrentHashMap.newKeySet();
        this.brake = new Brake();
        this.failure = Sinks.empty();
        this.draining = Sinks.empty();
    }

    /** Starts a scope for work that is not listed as a run. */
    public Scope(Workers workers, Workers waiters, MemoryBudget budget, ContextView context) {
        this(workers, waiters, budget, context, RunMeter.unlisted());
    }

    private Scope(Scope whole, OperatorMeter meter) {
        this.workers = whole.workers;
        this.waiters = whole.waiters;
        this.budget = whole.budget;
        this.context = whole.context;
        this.meter = meter;
        this.holdings = whole.holdings;
        this.parkables = whole.parkables;
        this.brake = whole.brake;
        this.failure = whole.failure;
        this.draining = whole.draining;
    }

    /** Returns a view of this scope whose tasks, time, memory and spill are charged to an operator. */
    public Scope chargedTo(OperatorMeter operator) {
        return new Scope(this, operator);
    }

    public OperatorMeter meter() {
        return meter;
    }

    /** Returns what all views of this scope have in common, as a key. */
    public Object identity() {
        return holdings;
    }

    public Context context() {
        return context;
    }

    public Reservation reserve(String owner) {
        return holdings.reserve(budget, owner, meter);
    }

    /** Tells whether a new reservation would have room for this much. */
    public boolean hasRoomFor(long bytes) {
        return budget.hasRoomFor(0, bytes);
    }

    /** Returns the live set of what is parked when the run loses its turn. */
    public Set<Parkable> parkables() {
        return parkables;
    }

    public Brake brake() {
        return brake;
    }

    /** Returns the workers for connectors to use. */
    public Scheduler scheduler() {
        return new WorkerScheduler(workers, this);
    }

    public Strand waiterStrand() {
        return new Strand(waiters, this::fail, meter);
    }

    /** Subscribes to, requests from, cancels and listens to a flux on workers, one at a time. */
    public <T> Flux<T> onWorker(Publisher<T> work) {
        return onWorker(strand -> work);
    }

    /** Does the same for a flux that {@link #confine confines} its own inputs to the strand. */
    public <T> Flux<T> onWorker(Function<Strand, Publisher<T>> work) {
        return Flux.defer(() -> {
            Strand strand = new Strand(workers, this::fail, meter);
            return confine(strand, Flux.defer(() -> work.apply(strand)));
        });
    }

    public <T> Flux<T> onWaiter(Supplier<? extends Publisher<T>> work) {
        return Flux.defer(() -> confine(waiterStrand(), Flux.defer(work)));
    }

    public <T> Flux<T> confine(Strand strand, Publisher<T> source) {
        return new Confined<>(source, strand, this);
    }

    /** Calls on a waiter what must not be cut short: it runs to its end even if cancelled, or after {@link #stop}. */
    public <T> Mono<T> toTheEnd(Supplier<Mono<T>> call) {
        return Mono.create(result -> new Strand(waiters, result::error, meter)
                .execute(() -> Mono.defer(call)
                        .contextWrite(context)
                        .subscribe(result::success, result::error, result::success)));
    }

    /** Does the same for what either does not start, because the run has stopped, or is over before the run ends. */
    public <T> Mono<T> undivided(Mono<T> work) {
        return Mono.create(result -> {
            Activity working = hold();
            if (isStopped()) {
                leave(working);
            } else {
                toTheEnd(() -> work)
                        .doFinally(signal -> leave(working))
                        .subscribe(result::success, result::error, result::success);
            }
        });
    }

    /** Registers an activity, unless the run has stopped, in which case it must not start. */
    public boolean enter(Activity activity) {
        return holdings.enter(activity);
    }

    /** Makes the end of the run wait until the result {@link #leave leaves}, unless it has already stopped. */
    public Activity hold() {
        Activity unstoppable = new Activity() {
            @Override
            public void stop() {}
        };
        enter(unstoppable);
        return unstoppable;
    }

    public void leave(Activity activity) {
        holdings.leave(activity);
    }

    /** Ends the run from outside its flow of signals. Only the first failure counts. */
    public void fail(Throwable cause) {
        Sinks.EmitResult unused = failure.tryEmitError(cause);
    }

    /** Returns a mono that never completes, and fails with what {@link #fail} is given. */
    Mono<Void> failure() {
        return failure.asMono();
    }

    /** Asks a run that would go on for ever to finish what it has begun, and end. */
    public void drain() {
        Sinks.EmitResult unused = draining.tryEmitEmpty();
    }

    /** Completes at {@link #drain}. */
    public Mono<Void> draining() {
        return draining.asMono();
    }

    public boolean isStopped() {
        return holdings.isStopped();
    }

    /** Stops every activity. The result completes when all have left and all memory is returned. */
    public Mono<Void> stop() {
        return holdings.stop();
    }
}
