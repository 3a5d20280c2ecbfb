package io.reactivedata.internal.operator;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.error.internal.Causes;
import io.reactivedata.function.AsyncOptions;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.bind.RowReader;
import io.reactivedata.internal.bind.RowWriter;
import io.reactivedata.internal.flow.Batcher;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.FunctionOps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * Calls an asynchronous function for each row, a bounded number at once, and keeps the order. Results leave when they
 * fill a block or have waited briefly, so slow calls do not hold back the rows before them. A cancel cancels the calls.
 */
final class AsyncMap<T, R> implements Operator {
    private static final int DEFAULT_CONCURRENCY = 16;
    private static final Duration MAX_WAIT = Duration.ofMillis(20);

    /** Nobody knows the size of a result before it is stored, and a stalled subscriber should cause few calls. */
    private static final int ROUNDS_PER_BLOCK = 16;

    private final FunctionOps.MapAsync<T, R> op;
    private final RowReader<T> reader;
    private final Binding<R> output;
    private final int concurrency;
    private final int blockRows;
    private final Pacer pacer;
    private final Guard guard;
    private final Scope scope;

    AsyncMap(FunctionOps.MapAsync<T, R> op, Schema input, int concurrency, int blockRows, Guard guard, Scope scope) {
        this.op = op;
        this.reader = op.in().reader(input);
        this.output = op.out().writing();
        this.concurrency = concurrency > 0 ? concurrency : DEFAULT_CONCURRENCY;
        this.blockRows = (int) Math.min(blockRows, (long) ROUNDS_PER_BLOCK * this.concurrency);
        this.pacer = new Pacer(op.options().spacing());
        this.guard = guard;
        this.scope = scope;
    }

    /** How the call for a row ended: with a value, with a failure, or empty. */
    private record Outcome<R>(
            Block block,
            int row,
            @Nullable R value,
            @Nullable Throwable failure) {}

    /** Carries an {@link Error} past the operators that would rethrow it, and past the retries. */
    private static final class Fatal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Fatal(Throwable error) {
            super(error);
        }
    }

    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        return Flux.defer(() -> {
            Flux<Outcome<R>> outcomes = Fluxes.expand(blocks, this::callsFor)
                    .flatMapSequentialDelayError(call -> call, concurrency, 1)
                    .takeUntil(outcome ->
                            outcome.failure != null && (!guard.setsRowsAside() || isOutage(outcome.failure)));
            Flux<List<Outcome<R>>> batches = new Batcher<>(outcomes, blockRows, MAX_WAIT, Runnable::run);
            return Fluxes.expand(batches, batch -> scope.onWorker(Flux.defer(() -> Flux.fromIterable(store(batch)))))
                    .filter(block -> block.rowCount() > 0);
        });
    }

    private Flux<Mono<Outcome<R>>> callsFor(Block block) {
        return Flux.range(0, block.rowCount())
                .map(row -> withRetries(pacer.pace(attempt(block, row), this::onWorker))
                        .map(value -> new Outcome<R>(block, row, value, null))
                        .onErrorResume(error -> Mono.just(new Outcome<>(block, row, null, unwrapped(error))))
                        // An empty call has an outcome too, so that it cannot hold back a batch for ever.
                        .defaultIfEmpty(new Outcome<>(block, row, null, null)));
    }

    private Mono<R> attempt(Block block, int row) {
        Mono<R> call = Mono.defer(() -> {
            try {
                // Calls run on any worker, so each opens only its own row.
                T element = reader.open(block.slice(row, 1)).apply(0);
                return requireNonNull(op.function().apply(element), "it returned null");
            } catch (Throwable thrown) {
                return Mono.error(thrown instanceof Error ? new Fatal(thrown) : thrown);
            }
        });
        return op.options().timeout().map(limit -> within(limit, call)).orElse(call);
    }

    /** The timer is subscribed first, so that it also runs while a call blocks. */
    private Mono<R> within(Duration limit, Mono<R> call) {
        Mono<R> late = Mono.delay(limit)
                .then(Mono.error(() -> new TimeoutException("no result within the timeout of " + limit)));
        return Mono.firstWithSignal(late, call);
    }

    private Mono<R> onWorker(Mono<R> call) {
        return scope.onWorker(call).singleOrEmpty();
    }

    private Mono<R> withRetries(Mono<R> attempt) {
        AsyncOptions options = op.options();
        if (options.retries() == 0) {
            return attempt;
        }
        return attempt.retryWhen(Retry.backoff(options.retries(), options.firstPause())
                .filter(error ->
                        !(error instanceof Fatal) && (!options.retriesOnlyTransient() || Causes.isTransient(error)))
                .doBeforeRetryAsync(signal -> pause(Causes.retryAfter(signal.failure())))
                .onRetryExhaustedThrow((spec, signal) -> signal.failure()));
    }

    private static Mono<Void> pause(Duration time) {
        return time.isZero() ? Mono.empty() : Mono.delay(time).then();
    }

    /** Tells whether a call's last failure is the service's, for which no row is to blame. */
    private boolean isOutage(Throwable failure) {
        return op.options().retriesOnlyTransient() && Causes.isTransient(failure);
    }

    private static Throwable unwrapped(Throwable error) {
        return error instanceof Fatal ? requireNonNull(error.getCause()) : error;
    }

    /** Builds blocks of outcomes that may stem from several. Those of different tasks stay apart, for a stream's lanes. */
    @SuppressWarnings("ReferenceEquality")
    private List<Block> store(List<Outcome<R>> outcomes) {
        List<Block> blocks = new ArrayList<>();
        List<Block> parts = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= outcomes.size(); next++) {
            Block input = outcomes.get(first).block;
            if (next == outcomes.size() || outcomes.get(next).block != input) {
                parts.add(store(outcomes.subList(first, next), input));
                first = next;
            }
            if (next == outcomes.size()
                    || outcomes.get(next).block.metadata().task()
                            != input.metadata().task()) {
                blocks.add(Block.concat(parts));
                parts = new ArrayList<>();
            }
        }
        return blocks;
    }

    private Block store(List<Outcome<R>> outcomes, Block input) {
        RowWriter<R> results = output.writer(outcomes.size());
        Selection kept = new Selection(outcomes.size());
        for (Outcome<R> outcome : outcomes) {
            if (outcome.failure != null) {
                if (isOutage(outcome.failure)) {
                    throw guard.functionFailed(outcome.failure);
                }
                guard.rowFailed(input, outcome.row, outcome.failure);
            } else if (outcome.value != null) {
                try {
                    results.add(outcome.value);
                    kept.add(outcome.row);
                } catch (RuntimeException e) {
                    guard.rowFailed(input, outcome.row, e);
                }
            }
        }
        return kept.trace(results.build(), input);
    }
}
