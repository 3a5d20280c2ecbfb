package io.reactivedata.internal.operator;

import io.reactivedata.block.Block;
import io.reactivedata.error.FunctionException;
import io.reactivedata.function.BatchMapper;
import io.reactivedata.function.BlockFunction;
import io.reactivedata.internal.flow.Scope;
import io.reactivedata.internal.plan.BatchOps;
import io.reactivedata.internal.plan.CallSite;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The models and clients that one run has opened. They belong to the run, not to an operator, so that they outlast an
 * epoch or a slice, and are closed only when no task can be using them.
 */
public final class OpenMappers {
    private record Opened(BatchMapper mapper, CallSite site) {}

    private final Queue<Opened> all = new ConcurrentLinkedQueue<>();

    /** Returns a function that uses an idle mapper of the step for each call, and opens one if there is none. */
    BlockFunction functionOf(BatchOps.MapBatches op, CallSite site) {
        Queue<BatchMapper> idle = new ConcurrentLinkedQueue<>();
        return batch -> {
            BatchMapper mapper = idle.poll();
            if (mapper == null) {
                mapper = op.open();
                all.add(new Opened(mapper, site));
            }
            Block made = mapper.apply(batch);
            // One that has thrown may be broken, so it gets no further batch.
            idle.add(mapper);
            return made;
        };
    }

    /**
     * Closes every mapper, once the run's tasks have stopped.
     *
     * @param cause why the run ended early, or null
     * @return that cause, or else the first failure to close
     */
    public Mono<Optional<Throwable>> close(Scope scope, @Nullable Throwable cause) {
        return Mono.defer(() -> all.isEmpty()
                ? Mono.just(Optional.ofNullable(cause))
                : scope.toTheEnd(() -> Mono.just(closeEach(cause))));
    }

    private Optional<Throwable> closeEach(@Nullable Throwable cause) {
        Throwable first = cause;
        for (Opened opened = all.poll(); opened != null; opened = all.poll()) {
            try {
                opened.mapper.close();
            } catch (Throwable thrown) {
                Throwable failure =
                        new FunctionException(opened.site.locate("Cannot close the mapper: " + thrown), thrown);
                if (first == null) {
                    first = failure;
                } else {
                    first.addSuppressed(failure);
                }
            }
        }
        return Optional.ofNullable(first);
    }
}
