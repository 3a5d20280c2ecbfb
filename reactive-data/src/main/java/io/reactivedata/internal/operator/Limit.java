package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import java.util.concurrent.atomic.AtomicLong;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;

/** Passes on the first rows, and cancels its input as soon as it has them. */
public record Limit(long rows) implements Operator {
    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        if (rows == 0) {
            return blocks.transform(Limit::decline);
        }
        return Flux.defer(() -> {
            AtomicLong left = new AtomicLong(rows);
            return blocks.map(block -> {
                        int count = (int) Math.min(left.get(), block.rowCount());
                        left.addAndGet(-count);
                        return block.slice(0, count);
                    })
                    .takeUntil(block -> left.get() == 0);
        });
    }

    /** Cancels before any request. Not subscribing would leave a shared input keeping its rows for later. */
    private static Flux<Block> decline(Flux<Block> blocks) {
        return Flux.defer(() -> {
            blocks.subscribe(new BaseSubscriber<>() {
                @Override
                protected void hookOnSubscribe(Subscription subscription) {
                    cancel();
                }
            });
            return Flux.empty();
        });
    }
}
