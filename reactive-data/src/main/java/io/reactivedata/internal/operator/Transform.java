package io.reactivedata.internal.operator;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.error.DataException;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.flow.Strand;
import io.reactivedata.internal.plan.FunctionOps;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/** Runs a user's own operator on workers, one signal at a time, and checks what it emits. */
record Transform(FunctionOps.TransformBlocks op, Guard guard, Scope scope) implements Operator {
    @Override
    public Flux<Block> apply(Flux<Block> blocks) {
        return scope.onWorker((Strand strand) -> scope.confine(strand, transformed(scope.confine(strand, blocks)))
                .onErrorMap(error -> !(error instanceof DataException), guard::functionFailed)
                .map(block -> guard.declared(op.output(), block))
                .filter(block -> block.rowCount() > 0));
    }

    private Publisher<Block> transformed(Flux<Block> blocks) {
        try {
            return requireNonNull(op.transformer().apply(blocks), "it returned null");
        } catch (Throwable thrown) {
            throw guard.functionFailed(thrown);
        }
    }
}
