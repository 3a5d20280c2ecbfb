package io.reactivedata.internal.stage;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Source;
import io.reactivedata.error.DataException;
import io.reactivedata.function.ShareConsumer;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.operator.Guard;
import io.reactivedata.internal.plan.CallSite;
import io.reactivedata.internal.source.BlockFeed;
import io.reactivedata.internal.spill.SpillArea;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Feeds the blocks of one run to consumers that start runs of their own, at the pace of the slowest. Blocks are kept for
 * one that has not begun to read, and no longer for one that has ended. The first failure ends them all.
 */
public record Feeds<R>(int count, CallSite site, ShareConsumer<Source, R> consumer) {
    /** Emits the consumers' results, in their order, once all have ended. */
    public Mono<List<R>> run(Flux<Block> blocks, Schema schema, Scope scope, SpillArea spillArea) {
        // A consumer may recover from the failure of its input. The run must not, or it would commit half its writes.
        AtomicReference<@Nullable Throwable> inputFailure = new AtomicReference<>();
        FanOut fanOut = new FanOut(blocks.doOnError(inputFailure::set), scope, spillArea);
        Guard guard = new Guard(site, null, scope::isStopped);
        List<Feed> feeds =
                Stream.generate(() -> new Feed(fanOut.branch())).limit(count).toList();
        return Flux.range(0, count)
                .flatMapSequential(
                        index -> {
                            Feed feed = feeds.get(index);
                            Source source = BlockFeed.live("streaming split", schema, feed.blocks());
                            return scope.onWaiter(() -> consume(index, source, guard))
                                    .doFinally(signal -> feed.end());
                        },
                        count)
                .collectList()
                .flatMap(results -> {
                    Throwable failure = inputFailure.get();
                    return failure == null ? Mono.just(results) : Mono.error(failure);
                });
    }

    private Mono<R> consume(int index, Source source, Guard guard) {
        Mono<R> work;
        try {
            work = requireNonNull(consumer.consume(index, source), "it returned null");
        } catch (Throwable thrown) {
            work = Mono.error(thrown);
        }
        return work.onErrorMap(error -> !(error instanceof DataException), guard::functionFailed);
    }

    /** One consumer's branch. */
    private final class Feed {
        private final Flux<Block> branch;
        private final AtomicBoolean claimed = new AtomicBoolean();
        private final Sinks.Empty<Void> ended = Sinks.empty();

        Feed(Flux<Block> branch) {
            this.branch = branch;
        }

        Flux<Block> blocks() {
            return Flux.defer(() -> claimed.getAndSet(true)
                    ? Flux.error(
                            refusal("twice, or after its consumer has ended. Cache it, or repeat before the split"))
                    : branch.takeUntilOther(ended.asMono()
                            .then(Mono.error(() -> refusal("after the split or the share's consumer has ended")))));
        }

        /** Fails a reader that is left, which would else wait for ever, and lets the others go on without it. */
        void end() {
            if (!claimed.getAndSet(true)) {
                Fluxes.decline(branch);
            }
            Sinks.EmitResult unused = ended.tryEmitEmpty();
        }

        private DataException refusal(String when) {
            return new DataException(site.locate("Cannot read a share " + when));
        }
    }
}
