package io.reactivedata.internal.source;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.Increment;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.StreamTable;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.internal.flow.Batcher;
import io.reactivedata.internal.plan.ElementType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

/** The elements of a publisher that need not end. It cannot be replayed, so a graceful stop takes all that it has emitted. */
public record PublisherStream<T>(PublisherSource<T> elements) implements Source {
    @Override
    public Mono<Table> open(OpenRequest request) {
        return Mono.just(new Opened<>(elements, Sinks.empty()));
    }

    @Override
    public boolean isBounded() {
        return false;
    }

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public Description describe() {
        return elements.describe();
    }

    @Override
    public String toString() {
        return "endless " + elements;
    }

    private record Opened<T>(PublisherSource<T> source, Sinks.Empty<Void> stop) implements StreamTable {
        @Override
        public Schema schema() {
            return source.type().writing().schema();
        }

        @Override
        public Flux<Increment> follow(ScanRequest request, Map<String, String> position) {
            int rows = (int) Math.max(1, Math.min(source.blockRows(), request.limit()));
            Flux<T> untilStopped = Flux.<T>from(source.publisher()).takeUntilOther(stop.asMono());
            AtomicLong taken = new AtomicLong();
            return new Batcher<T>(untilStopped, rows, source.maxWait(), Schedulers.boundedElastic()::schedule)
                    .map(batch -> new Batch<>(source.type(), batch, taken.getAndAdd(batch.size())))
                    .map(task -> new Increment(List.of(task), Map.of(), Map.of(), 0));
        }

        @Override
        public Flux<Increment> replay(ScanRequest request, Map<String, String> from, Map<String, String> to) {
            return Flux.error(new UnsupportedOperationException("a publisher cannot be replayed"));
        }

        @Override
        public boolean drain() {
            Sinks.EmitResult unused = stop.tryEmitEmpty();
            return true;
        }
    }

    private record Batch<T>(ElementType<T> type, List<T> elements, long first) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.about(
                    elements.size(),
                    (long) elements.size() * type.writing().schema().size() * Long.BYTES);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return Mono.fromSupplier(() -> Elements.store(type.writing(), elements, first, context))
                    .flux();
        }
    }
}
