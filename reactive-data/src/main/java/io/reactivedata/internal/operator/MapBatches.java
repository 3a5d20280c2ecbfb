package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.function.BatchSize;
import io.reactivedata.internal.flow.OrderedMerge;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Task;
import io.reactivedata.internal.plan.BatchOps;
import io.reactivedata.internal.plan.Step;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Takes each batch through a user's function in a task of its own, and emits the results in order. */
public final class MapBatches implements Operator {
    private final String name;
    private final BatchSize size;
    private final Kernel kernel;
    private final int concurrency;
    private final Scope scope;

    public MapBatches(Step step, int threads, OpenMappers mappers, Guard guard, Scope scope) {
        BatchOps.MapBatches op = (BatchOps.MapBatches) step.op();
        this.name = step.site().toString();
        this.size = op.size();
        this.kernel = RowKernels.mapBlocks(op.output(), mappers.functionOf(op, step.site()), guard);
        this.concurrency = step.concurrency() > 0 ? Math.min(step.concurrency(), threads) : threads;
        this.scope = scope;
    }

    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        return OrderedMerge.of(name, Regroup.exactly(blocks, size).map(this::task), concurrency, scope);
    }

    private Task<Block> task(List<Block> batch) {
        Mono<Block> result = Mono.fromSupplier(() -> kernel.process(Block.concat(batch)));
        return new Task<>(
                2 * Regroup.bytes(batch), scope.onWorker(result.filter(made -> made.rowCount() > 0)), Block::bytes);
    }
}
