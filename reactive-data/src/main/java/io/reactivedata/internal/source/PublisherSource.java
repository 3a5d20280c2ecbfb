package io.reactivedata.internal.source;

import static java.util.Objects.requireNonNull;

import io.reactivedata.block.Block;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import io.reactivedata.error.LineageException;
import io.reactivedata.error.internal.Plural;
import io.reactivedata.internal.bind.Binding;
import io.reactivedata.internal.flow.Batcher;
import io.reactivedata.internal.flow.Fluxes;
import io.reactivedata.internal.plan.ElementType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** The elements of a publisher, which each run subscribes to anew. A block leaves when it is full or has waited. */
public record PublisherSource<T>(ElementType<T> type, Publisher<? extends T> publisher, int blockRows, Duration maxWait)
        implements Source {
    public PublisherSource {
        requireNonNull(publisher, "publisher");
        if (blockRows < 1 || maxWait.isNegative()) {
            throw new IllegalArgumentException(
                    "Cannot gather blocks of " + Plural.of(blockRows, "row") + " within " + maxWait);
        }
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        return Mono.just(new Opened<>(this, blockRows, request.workers()));
    }

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public Description describe() {
        throw new LineageException(
                "Cannot store a publisher: write its rows to files and read those, or read a Source that describes itself");
    }

    @Override
    public String toString() {
        return "publisher of " + type;
    }

    private record Opened<T>(PublisherSource<T> source, int blockRows, Scheduler workers) implements Table, ReadTask {
        @Override
        public Schema schema() {
            return source.type.writing().schema();
        }

        @Override
        public Mono<List<ReadTask>> scan(ScanRequest request) {
            // Under a limit, a block need not wait for rows that nobody wants.
            int rows = (int) Math.max(1, Math.min(blockRows, request.limit()));
            return Mono.just(List.of(new Opened<>(source, rows, workers)));
        }

        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.about(blockRows, (long) blockRows * schema().size() * Long.BYTES);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            Binding<T> binding = source.type.writing();
            AtomicLong taken = new AtomicLong();
            Executor mayBlock = Schedulers.boundedElastic()::schedule;
            return Fluxes.expand(
                    new Batcher<T>(source.publisher, blockRows, source.maxWait, mayBlock),
                    batch -> Mono.fromSupplier(
                                    () -> Elements.store(binding, batch, taken.getAndAdd(batch.size()), context))
                            .subscribeOn(workers));
        }
    }
}
