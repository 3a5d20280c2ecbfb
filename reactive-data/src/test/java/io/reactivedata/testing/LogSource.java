package io.reactivedata.testing;

import io.reactivedata.block.Block;
import io.reactivedata.block.Column;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.connector.Increment;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.StreamTable;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** An unbounded source of ids that a test appends, with its offset as the position. */
public final class LogSource implements Source, StreamTable {
    private static final long serialVersionUID = 1;
    private static final Schema SCHEMA = Schema.of("id", DataType.LONG);
    private static final String OFFSET = "offset";

    public final AtomicLong acknowledged = new AtomicLong();
    public final AtomicLong emitted = new AtomicLong();
    public final AtomicInteger followers = new AtomicInteger();

    /** The most rows in an increment. */
    public volatile int batch = 10;

    /** Whether a run without a position passes over what is there. */
    public volatile boolean startsAtEnd;

    private final long firstId;
    private final transient Sinks.Many<Long> sizes = Sinks.many().replay().latestOrDefault(0L);
    private volatile long size;

    public LogSource(long firstId) {
        this.firstId = firstId;
    }

    public synchronized LogSource append(long rows) {
        size += rows;
        sizes.tryEmitNext(size).orThrow();
        return this;
    }

    public synchronized LogSource end() {
        sizes.tryEmitComplete().orThrow();
        return this;
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        return Mono.just(this);
    }

    @Override
    public boolean isBounded() {
        return false;
    }

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    @Override
    public Flux<Increment> follow(ScanRequest request, Map<String, String> position) {
        boolean skips = startsAtEnd && position.isEmpty();
        AtomicLong next = new AtomicLong(skips ? size : Long.parseLong(position.getOrDefault(OFFSET, "0")));
        Flux<Increment> start = skips ? Flux.just(Increment.skipTo(Map.of(OFFSET, next.toString()))) : Flux.empty();
        return start.concatWith(
                        sizes.asFlux().onBackpressureLatest().concatMap(end -> between(next.getAndSet(end), end), 0))
                .doOnNext(increment -> emitted.set(Long.parseLong(increment.to().get(OFFSET))))
                .doOnSubscribe(subscription -> followers.incrementAndGet())
                .doFinally(signal -> followers.decrementAndGet());
    }

    @Override
    public Flux<Increment> replay(ScanRequest request, Map<String, String> from, Map<String, String> to) {
        return between(Long.parseLong(from.get(OFFSET)), Long.parseLong(to.get(OFFSET)));
    }

    @Override
    public Mono<Void> acknowledge(Map<String, String> reached) {
        return Mono.fromRunnable(() -> acknowledged.set(Long.parseLong(reached.get(OFFSET))));
    }

    private Flux<Increment> between(long from, long to) {
        int rows = batch;
        return Flux.fromStream(() -> LongStream.iterate(from, first -> first < to, first -> first + rows)
                        .boxed())
                .map(first -> {
                    long end = Math.min(to, first + rows);
                    return new Increment(
                            List.of(new Ids(firstId + first, firstId + end)),
                            Map.of(OFFSET, first.toString()),
                            Map.of(OFFSET, Long.toString(end)),
                            0);
                });
    }

    @Override
    public String toString() {
        return "log";
    }

    private record Ids(long from, long to) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.exactly(to - from, 8 * (to - from));
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            Column ids = LongColumn.of(LongStream.range(from, to).toArray());
            return Flux.just(Block.of(SCHEMA, ids.size(), List.of(ids)));
        }
    }
}
