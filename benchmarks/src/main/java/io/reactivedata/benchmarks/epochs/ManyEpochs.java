package io.reactivedata.benchmarks.epochs;

import io.reactivedata.Dataset;
import io.reactivedata.Job;
import io.reactivedata.Tumbling;
import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Row;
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
import io.reactivedata.expr.Expressions;
import io.reactivedata.parquet.Parquet;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Runs a stream with a window, a checkpoint and a Parquet sink for many epochs, and prints the live heap as it goes. */
public final class ManyEpochs {
    private static final int ROWS_PER_EPOCH = 100;
    private static final int REPORTS = 10;

    /** A leak of 100 bytes for each of 10,000 epochs would pass it. */
    private static final long MOST_GROWTH = 900_000;

    record Tick(long id, Instant time) {}

    private ManyEpochs() {}

    public static void main(String[] args) throws IOException {
        int epochs = args.length == 0 ? 10_000 : Integer.parseInt(args[0]);
        Path folder = Files.createTempDirectory("epochs-");
        Dataset<Row> windows = Dataset.read(new Counter(epochs))
                .as(Long.class)
                .map(Tick.class, id -> new Tick(id, Instant.ofEpochSecond(id)))
                .groupBy(Tumbling.of("time", Duration.ofHours(1)))
                .aggregate(Expressions.count().as("ticks"));
        String output = folder.resolve("windows").toString();
        List<Long> live = new ArrayList<>();
        Job.of(windows.write(Parquet.sink(output)))
                .checkpoint(folder.resolve("checkpoint"))
                .everyRows(ROWS_PER_EPOCH)
                .epochs()
                .filter(epoch -> (epoch.number() + 1) % Math.max(1, epochs / REPORTS) == 0)
                .doOnNext(epoch -> {
                    live.add(liveBytes());
                    System.out.printf(
                            Locale.ROOT,
                            "%,7d epochs: %,d bytes live%n",
                            epoch.number() + 1,
                            live.get(live.size() - 1));
                })
                .blockLast();
        Row total = Dataset.read(Parquet.source(output))
                .aggregate(Expressions.sum("ticks"))
                .rows()
                .blockLast();
        System.out.println("Committed " + total + " in " + folder);
        boolean whole = total != null && Objects.equals(total.get(0), (long) epochs * ROWS_PER_EPOCH);
        System.exit(whole && live.get(live.size() - 1) - live.get(0) <= MOST_GROWTH ? 0 : 1);
    }

    private static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }

    /** Counts in batches, whose number is its position. */
    private record Counter(int batches) implements Source, StreamTable {
        private static final Schema SCHEMA = Schema.of("id", DataType.LONG);
        private static final String BATCH = "batch";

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
            return replay(request, position, at(batches));
        }

        @Override
        public Flux<Increment> replay(ScanRequest request, Map<String, String> from, Map<String, String> to) {
            return Flux.range(batchOf(from), batchOf(to) - batchOf(from))
                    .map(batch -> new Increment(List.of(new Ids(batch)), at(batch), at(batch + 1), 0));
        }

        private static Map<String, String> at(int batch) {
            return Map.of(BATCH, Integer.toString(batch));
        }

        private static int batchOf(Map<String, String> position) {
            return Integer.parseInt(position.getOrDefault(BATCH, "0"));
        }
    }

    private record Ids(long batch) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.exactly(ROWS_PER_EPOCH, ROWS_PER_EPOCH * Long.BYTES);
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            long[] ids = LongStream.range(batch * ROWS_PER_EPOCH, (batch + 1) * ROWS_PER_EPOCH)
                    .toArray();
            return Flux.just(Block.of(Counter.SCHEMA, ids.length, List.of(LongColumn.of(ids))));
        }
    }
}
