package io.reactivedata.internal.source;

import io.reactivedata.block.Block;
import io.reactivedata.block.DataType;
import io.reactivedata.block.LongColumn;
import io.reactivedata.block.Schema;
import io.reactivedata.block.SchemaField;
import io.reactivedata.connector.Connector;
import io.reactivedata.connector.Description;
import io.reactivedata.connector.OpenRequest;
import io.reactivedata.connector.Options;
import io.reactivedata.connector.ReadContext;
import io.reactivedata.connector.ReadTask;
import io.reactivedata.connector.ScanRequest;
import io.reactivedata.connector.Source;
import io.reactivedata.connector.Table;
import io.reactivedata.connector.TaskEstimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.core.publisher.SynchronousSink;

/** The numbers from 0 up to a count, in the column {@code id}. */
public record RangeSource(long count) implements Source, Table {
    public static final Connector CONNECTOR = new Connector() {
        @Override
        public String name() {
            return "range";
        }

        @Override
        public Source source(Options options) {
            return new RangeSource(options.get("count", Long.class));
        }
    };

    private static final Schema SCHEMA =
            Schema.of(SchemaField.of("id", DataType.LONG).withNullable(false));
    private static final long TASK_ROWS = 1 << 16;
    private static final int MAX_TASKS = 4096;

    public RangeSource {
        if (count < 0) {
            throw new IllegalArgumentException("Cannot make a range of " + count + " rows");
        }
    }

    @Override
    public Mono<Table> open(OpenRequest request) {
        return Mono.just(this);
    }

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    @Override
    public Mono<List<ReadTask>> scan(ScanRequest request) {
        long wanted = request.parallelism() > 0 ? request.parallelism() : count / TASK_ROWS + 1;
        // Past the most tasks, a single one that the engine splits keeps the blocks even.
        long taskCount = request.parallelism() > MAX_TASKS ? 1 : Math.min(Math.min(wanted, MAX_TASKS), count);
        List<ReadTask> tasks = new ArrayList<>();
        long first = 0;
        for (int task = 0; task < taskCount; task++) {
            long rows = count / taskCount + (task < count % taskCount ? 1 : 0);
            tasks.add(new Span(first, rows));
            first += rows;
        }
        return Mono.just(tasks);
    }

    @Override
    public Description describe() {
        return Description.of(CONNECTOR.name()).with("count", count);
    }

    @Override
    public String toString() {
        return "range of " + count;
    }

    private record Span(long first, long rows) implements ReadTask {
        @Override
        public TaskEstimate estimate() {
            return TaskEstimate.exactly(rows, Operators.multiplyCap(rows, Long.BYTES));
        }

        @Override
        public Flux<Block> read(ReadContext context) {
            return Flux.generate(() -> 0L, (Long done, SynchronousSink<Block> sink) -> {
                long[] ids = new long[(int) Math.min(context.blockRows(), rows - done)];
                long start = first + done;
                Arrays.setAll(ids, row -> start + row);
                sink.next(Block.of(SCHEMA, ids.length, List.of(LongColumn.of(ids))));
                if (done + ids.length == rows) {
                    sink.complete();
                }
                return done + ids.length;
            });
        }
    }
}
